"""The compiled search for Classic boards. Importing it compiles it, or loads it from the cache."""

from ninefold.engine.classic.searcher import Searcher

__all__ = ["Searcher"]
