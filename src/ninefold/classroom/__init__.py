"""Running a class: checking and tracing students' code, exercises and tournaments."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ninefold.classroom.checking.report import check as check
    from ninefold.classroom.contest.round_robin import tournament as tournament
    from ninefold.classroom.exercises import exercise as exercise
    from ninefold.classroom.tracing import trace as trace

# Loaded on first use: every entrant's process imports this package, and must start quickly.
_HOMES = {
    "check": "checking.report",
    "exercise": "exercises",
    "tournament": "contest.round_robin",
    "trace": "tracing",
}
__all__ = ["check", "exercise", "tournament", "trace"]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
