"""The search that is taught. `algorithms.py` is the place to start reading."""

from ninefold.search.comparison import Comparison, compare
from ninefold.search.errors import Cancelled, SearchTooLargeError
from ninefold.search.evaluation import evaluate
from ninefold.search.ordering import best_first, worst_first
from ninefold.search.recorded import alphabeta, minimax
from ninefold.search.result import Search
from ninefold.search.score import Score, win_value
from ninefold.search.scoring import score_moves

__all__ = [
    "Cancelled",
    "Comparison",
    "Score",
    "Search",
    "SearchTooLargeError",
    "alphabeta",
    "best_first",
    "compare",
    "evaluate",
    "minimax",
    "score_moves",
    "win_value",
    "worst_first",
]
