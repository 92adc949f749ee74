"""Opinions about positions and games: heatmaps, the forcing rule, puzzles and reviews."""

from ninefold.analysis.heat import Heatmap, forcing, heatmap
from ninefold.analysis.reviewing import Review, review
from ninefold.analysis.traps import Puzzle, Puzzles, find_puzzles, puzzles
from ninefold.analysis.verdicts import Verdict

__all__ = [
    "Heatmap",
    "Puzzle",
    "Puzzles",
    "Review",
    "Verdict",
    "find_puzzles",
    "forcing",
    "heatmap",
    "puzzles",
    "review",
]
