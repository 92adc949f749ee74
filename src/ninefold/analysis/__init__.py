"""Heatmaps, the forcing rule, puzzles and reviews."""
