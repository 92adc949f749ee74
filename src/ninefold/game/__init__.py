"""Games with no user interface: history, players and saved records."""

from ninefold.game.history import Game

__all__ = ["Game"]
