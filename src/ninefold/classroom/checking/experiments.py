"""Experiments on a player that has failed: how deep it looks, what it ties, what it remembers."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from ninefold.classroom.checking.marking import Marker
from ninefold.classroom.pickling import snapshot
from ninefold.classroom.proxies import Proxy, SeenEnough, Watched, Watcher
from ninefold.classroom.solver import Solved
from ninefold.classroom.student_code import is_ours
from ninefold.core.position import Player

_MAX_NODES = 1_000
_MAX_CALLS = 10_000


@dataclass(frozen=True)
class Observation:
    """What was seen of one search."""

    depth: int
    """The longest line played on the position; 0 if the player uses a board of its own."""
    stack: int
    """The most calls of its own functions in progress at once."""
    recursed: bool
    has_window: bool
    """Whether a function of its has an alpha and a beta, or was passed a pair such as -99, 99."""
    returns: Mapping[tuple[int, CodeType], list[float]]
    """The numbers that each of its functions returned, at each depth of the stack."""
    failed: bool


class Experiments:
    """Made before the first question, so that it can go back to the player as it then was."""

    def __init__(self, player: Player, marker: Marker) -> None:
        self._marker = marker
        self._copy: Callable[[], Player] = lambda: player
        with suppress(Exception):  # One that cannot be copied just leaves less evidence.
            copy = snapshot(player)
            copy()
            self._copy = copy

    def watch(self, case: Solved, only: Sequence[Any] | None = None) -> Observation:
        """One search by a fresh copy with no memory, offered `only` some moves at the root."""
        watcher, calls = Watcher(_MAX_NODES), _Calls()
        player = self._copy()

        def profiled(position: Any) -> Any:
            if sys.getprofile() is not None:  # Somebody's profiler could not be put back.
                return player(position)
            sys.setprofile(calls.note)
            try:
                return player(position)
            finally:
                sys.setprofile(None)

        shown = _Uncached(Watched(case.position, watcher), None, only)
        failed = self._marker.mark(profiled, case, shown)[1] is not None
        watcher.close()
        depth = max(watcher.depths())
        return Observation(
            depth, calls.deepest, calls.recursed, calls.has_window, calls.returns, failed
        )

    def ties_with_a_bound(self, case: Solved) -> bool | None:
        """Whether it values a wrong move below the right ones when offered it alone, but level
        with them when offered all. None if it did not go wrong this time."""
        together = self.watch(case)
        if not together.failed:
            return None
        alone = {move: self.watch(case, [move]).returns for move in case.after}
        right = case.right_moves(self._marker.quickest)
        # Which of its functions values a root move is not known, so each is tried.
        for call, values in together.returns.items():
            own = {move: returns.get(call, []) for move, returns in alone.items()}
            if len(values) == len(own) and all(len(each) == 1 for each in own.values()):
                good = {own[move][0] for move in right}
                told_apart = not any(own[move][0] in good for move in own if move not in right)
                if told_apart and sum(value in good for value in values) > len(right):
                    return True
        return False

    def is_right_with_no_memory(self, case: Solved) -> bool:
        return self._marker.mark(self._copy(), case, _Uncached(case.position, None))[1] is None

    def failures_afresh(self, cases: Sequence[Solved], slow: bool = True) -> Iterator[Solved]:
        """Where it fails when it can remember these questions, and no others."""
        player, era = self._copy(), object()
        for case in cases:
            failure = self._marker.mark(player, case, _Uncached(case.position, era))[1]
            if failure and (slow or failure.kind != "slow"):
                yield case


class _Calls:
    def __init__(self) -> None:
        self.deepest = 0
        self.recursed = self.has_window = False
        self.returns: dict[tuple[int, CodeType], list[float]] = {}
        self._count = 0
        self._stack: list[FrameType] = []

    def note(self, frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if event == "return" and self._stack and self._stack[-1] is frame:
            self._stack.pop()
            parts = argument if type(argument) is tuple else (argument,)
            if numbers := [part for part in parts if type(part) in (int, float)]:
                self.returns.setdefault((len(self._stack), code), []).append(numbers[0])
        if event != "call" or is_ours(code):
            return
        self._count += 1
        if self._count > _MAX_CALLS:
            raise SeenEnough
        self.recursed = self.recursed or any(above.f_code is code for above in self._stack)
        self._stack.append(frame)
        self.deepest = max(self.deepest, len(self._stack))
        if not self.has_window and code.co_argcount > 2:
            given = {value for value in frame.f_locals.values() if type(value) in (int, float)}
            named = {"alpha", "beta"} <= set(code.co_varnames)
            self.has_window = named or any(value > 1 and -value in given for value in given)


class _Uncached(Proxy):
    """A position that equals only those with the same `era`; with none, only itself."""

    __slots__ = ("_era", "_only")

    def __init__(self, position: Any, era: object, only: Sequence[Any] | None = None) -> None:
        self._real, self._era, self._only = position, era, only

    @property
    def moves(self) -> Any:
        return self._real.moves if self._only is None else tuple(self._only)

    @property
    def outcome(self) -> Any:
        return self._real.outcome

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        kind: type = self._real.__class__
        return kind

    def play(self, *moves: Any) -> "_Uncached":
        return _Uncached(self._real.play(*moves), self._era)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._real, name)
        if name not in ("cells", "text") or not isinstance(value, str):
            return value
        key = _UncachedText(value)
        key.era = self._era or self
        return key

    def __eq__(self, other: object) -> bool:
        if self._era is None or type(other) is not _Uncached:
            return self is other
        return self._era is other._era and bool(self._real == other._real)

    def __hash__(self) -> int:
        return id(self) if self._era is None else hash((self._era, self._real))


class _UncachedText(str):
    """The same, for a cache whose keys are a position's cells or text."""

    era: object

    def __hash__(self) -> int:
        return hash((id(self.era), str(self)))
