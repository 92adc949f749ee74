"""Running a class: checking and tracing students' code, exercises and tournaments."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ninefold.classroom.contest.round_robin import tournament as tournament

# Loaded on first use: every entrant's process imports this package, and must start quickly.
_HOMES = {
    "tournament": "contest.round_robin",
}
__all__ = ["tournament"]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
