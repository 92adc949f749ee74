"""Where pickles written by version 0.1 look for `Outcome`."""

from ninefold.core.position import Outcome

__all__ = ["Outcome"]
