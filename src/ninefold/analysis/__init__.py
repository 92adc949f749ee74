"""Opinions about positions and games: heatmaps, the forcing rule, puzzles and reviews."""

from ninefold.analysis.heat import Heatmap, forcing, heatmap
from ninefold.analysis.layers import Layer
from ninefold.analysis.reviewing import Review, review
from ninefold.analysis.sending import Breakdown, Forcing
from ninefold.analysis.traps import Puzzle, Puzzles, find_puzzles, puzzles
from ninefold.analysis.verdicts import Verdict

__all__ = [
    "Breakdown",
    "Forcing",
    "Heatmap",
    "Layer",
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
