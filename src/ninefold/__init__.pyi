# The public names. __init__.py reads this file, and loads each name on first use.
from .analysis import find_puzzles as find_puzzles
from .analysis import forcing as forcing
from .analysis import heatmap as heatmap
from .analysis import puzzles as puzzles
from .analysis import review as review
from .classroom import check as check
from .classroom import exercise as exercise
from .classroom import tournament as tournament
from .classroom import trace as trace
from .engine import Engine as Engine
from .engine import solve as solve
from .game import Game as Game
from .game.computer import Computer as Computer
from .game.program import Program as Program
from .game.record import load as load
from .rules import Classic as Classic
from .rules import IllegalMoveError as IllegalMoveError
from .rules import Outcome as Outcome
from .rules import Position as Position
from .rules import Tree as Tree
from .rules import Ultimate as Ultimate
from .rules import perft as perft
from .rules.notation import ParseError as ParseError
from .rules.notation import notate as notate
from .rules.notation import parse as parse
from .search import Score as Score
from .search import alphabeta as alphabeta
from .search import best_first as best_first
from .search import compare as compare
from .search import evaluate as evaluate
from .search import minimax as minimax
from .search import worst_first as worst_first
from .widgets.board import Board as Board
from .widgets.explorer import explore as explore
from .widgets.play import play as play

__version__: str
