"""Play tic-tac-toe in a notebook, step through the computer's search, and see its opinions."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from ninefold.rules import Classic as Classic

# Each name loads on first use, so that importing the package loads no Numba and no widgets.
_HOMES = {
    "rules": "Classic IllegalMoveError Outcome Position Tree Ultimate perft",
    "rules.notation": "ParseError notate parse",
    "search": "Score alphabeta best_first compare evaluate minimax worst_first",
    "engine": "Engine solve",
    "game": "Game",
    "game.computer": "Computer",
    "game.program": "Program",
    "game.record": "load",
    "analysis": "find_puzzles forcing heatmap puzzles review",
    "classroom": "check exercise tournament trace",
    "widgets.board": "Board",
    "widgets.play": "play",
    "widgets.explorer": "explore",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> object:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'ninefold' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"ninefold.{_HOME_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
