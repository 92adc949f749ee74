"""Iterative deepening: the one loop that decides how far any search gets."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from time import monotonic
from typing import Protocol, TypeVar, cast

from ninefold.core.analysis import Analysis
from ninefold.core.errors import SearchTooLargeError
from ninefold.core.limits import Limits
from ninefold.runtime.jobs import Work


class _Counted(Protocol):
    @property
    def nodes(self) -> int: ...


Answer = TypeVar("Answer", bound=_Counted)
Deepening = Generator[Answer | None, None, None]

_NO_LIMITS = Limits()


def deepen(
    search: Callable[[Limits], Work[Answer]],
    iterations: Iterable[Limits],
    overall: Limits = _NO_LIMITS,
    until: Callable[[Sequence[Answer]], bool] | None = None,
    sure_depth: int = 1,
) -> Deepening[Answer]:
    """Run the taught search or the engine once for each of `iterations`, and yield each answer.

    Between answers it yields None, as all work does. It ends when `until` accepts the answers so
    far, or when an iteration passes its own nodes or the `overall` seconds or nodes. The first
    ignores those, so that there is always an answer, and none up to `sure_depth` counts nodes.
    """
    deadline = monotonic() + (overall.seconds or math.inf)
    answers: list[Answer] = []
    for limits in iterations:
        if answers and overall.nodes and (limits.depth or math.inf) > sure_depth:
            limits = replace(limits, nodes=overall.nodes - sum(each.nodes for each in answers))
        try:
            with closing(search(limits)) as work:
                while not answers or monotonic() < deadline:
                    yield next(work)
            return
        except StopIteration as end:
            answers.append(end.value)
        except SearchTooLargeError:
            if answers:
                return
            raise
        yield answers[-1]
        if until is not None and until(answers):
            return


def deepest(deepening: Deepening[Answer]) -> Work[Answer]:
    """The last answer."""
    latest = None
    with closing(deepening):
        for answer in deepening:
            latest = latest if answer is None else answer
            yield
    return cast(Answer, latest)


def at_depths(
    depths: Iterable[int | None], nodes: int | None = None, *, record: bool = False
) -> Iterator[Limits]:
    """Iterations to these depths, where None is the end of the game."""
    return (Limits(depth=depth, nodes=nodes, record=record) for depth in depths)


def is_decided(answers: Sequence[Analysis]) -> bool:
    """Whether looking further could not change the best move's result."""
    return answers[-1].score.result == "win" or answers[-1].exact
