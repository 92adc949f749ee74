"""The compiled search, which plays for strength. Importing this package loads no Numba."""

from ninefold.engine.analysis import Analysis
from ninefold.engine.interface import Engine, solve
from ninefold.engine.loading import available, ready, supports, warm_up

__all__ = ["Analysis", "Engine", "available", "ready", "solve", "supports", "warm_up"]
