"""Where pickles written by version 0.1 look for the position in a large board's explanation."""

from ninefold.rules.classic import NearMarks as _Nearby

__all__ = ["_Nearby"]
