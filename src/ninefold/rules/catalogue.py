"""The built-in games, in the order of the menu."""

from ninefold.rules.classic import Classic
from ninefold.rules.connect_four import ConnectFour
from ninefold.rules.tree import Tree
from ninefold.rules.ultimate import Ultimate

GAMES = (Ultimate, Classic, ConnectFour, Tree)

RULEBOOKS = tuple(game._rulebook for game in GAMES)
NOTATIONS = tuple(book.notation for book in RULEBOOKS if book.notation)
