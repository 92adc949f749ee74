"""The engine's own search, as far as it was kept.

There is one node for each line of play, however often the engine came back to it. A node's value
is that of its latest visit, and is None if its parent has been searched again without it since.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ninefold.core.analysis import Analysis
from ninefold.core.position import move_name
from ninefold.core.score import Bound, Score
from ninefold.core.words import counted
from ninefold.search.judge import Judge
from ninefold.search.recording import StepLog
from ninefold.search.result import Search
from ninefold.search.settings import Settings

_OPPOSITE: dict[Bound, Bound] = {"exact": "exact", "lower": "upper", "upper": "lower"}
TOTALS = "visits", "searched", "below", "reductions", "re_searches", "table_hits"
"""What is counted at each node over all its kept visits. `searched` is the engine's nodes from
there down, and `below` those of them that lie beyond the kept tree."""


class Worth(NamedTuple):
    """A score, or a bound on one. It is proven if the score has a result, else an estimate."""

    score: Score
    bound: Bound = "exact"

    def __neg__(self) -> "Worth":
        return Worth(-self.score, _OPPOSITE[self.bound])


class Reading(NamedTuple):
    """What the latest visit found at a node."""

    worth: Worth | None = None
    best: int | None = None
    alpha: float | None = None
    beta: float | None = None
    looked: float | None = None
    """How many plies it was to look ahead; None in a proof."""
    ending: str | None = None
    order: tuple[int, ...] = ()
    """The first few moves, as the network or Classic's ordering ranked them."""
    skipped: tuple[int, ...] = ()
    """Those of them that were not tried."""


class Progress(NamedTuple):
    """The best move after an iteration, or one move's own score. `nodes` is what it cost."""

    depth: int
    move: Any
    worth: Worth | None
    """None, like the move, for an unfinished iteration that changed nothing."""
    nodes: int
    finished: bool = True


class EngineLog(StepLog):
    """A log whose nodes are read again and again. `close` makes the last readings its columns."""

    def __init__(self, max_side: str) -> None:
        super().__init__(max_side)
        self.readings: dict[int, Reading] = defaultdict(Reading)
        self.totals: dict[str, Counter[int]] = {name: Counter() for name in TOTALS}
        self.journal: list[tuple[int, Reading]] = []
        self._history: dict[int, list[tuple[int, Worth | None]]] = defaultdict(list)
        self._by_move: dict[tuple[int, Any], int] = {}
        self._min_side = "O" if max_side == "X" else "X"
        self.add(-1, None, max_side)

    def child(self, parent: int, move: Any) -> int:
        """The node that a move leads to, which is added if it is new."""
        if (parent, move) not in self._by_move:
            turn = self._min_side if self.is_max[parent] else self._max_side
            self._by_move[parent, move] = self.add(parent, move, turn)
        return self._by_move[parent, move]

    def tell(
        self, kind: str, node: int, facts: Mapping[str, Any], child: int | None = None
    ) -> None:
        """A step whose facts are its own, and do not become its node's."""
        self._facts[self.step_count] = facts
        self.note(kind, node, child)

    def read(self, node: int, reading: Reading) -> None:
        """Replace a node's reading, from the next step on."""
        before, history = self.readings[node], self._history[node]
        self.journal.append((node, before))
        self.readings[node], self._last_steps[node] = reading, self.step_count
        if reading.worth != before.worth:
            if history and history[-1][0] == self.step_count:
                history.pop()
            history.append((self.step_count, reading.worth))

    def amend(self, node: int, **changes: Any) -> None:
        self.read(node, self.readings[node]._replace(**changes))

    def forget(self, node: int) -> None:
        """Clear a node and all below it, so that no old value passes for a new one."""
        if self.readings[node] != Reading():
            self.read(node, Reading())
            for child in self.children(node):
                self.forget(child)

    def undo(self, length: int) -> None:
        """Go back to the readings of when the journal was this long."""
        for node, reading in dict(reversed(self.journal[length:])).items():
            self.read(node, reading)
        del self.journal[length:]

    def close(self) -> None:
        columns: dict[str, Any] = defaultdict(lambda: defaultdict(type(None)))
        for node in range(len(self.moves)):
            reading = self.readings[node]
            worth, tried = reading.worth, [self.moves[child] for child in self.children(node)]
            facts = reading._asdict() | {
                "value": worth and worth.score.value,
                "bound": worth and worth.bound,
                "proven": bool(worth and worth.score.result),
                "history": tuple(self._history[node]),
            }
            for name, fact in facts.items():
                columns[name][node] = fact
            if skipped := [move for move in reading.skipped if move not in tried]:
                self.cut[node] = tried + skipped
        self.columns |= columns | self.totals
        self.journal.clear()

    def is_leaf(self, node: int) -> bool:
        return self.size(node) == 1 and self.fact(node, "ending") in ("over", "wins", "estimate")

    def table_hits(self, node: int) -> int:
        return self.totals["table_hits"][node]

    @cached_property
    def cutoff_steps(self) -> Sequence[int]:
        return [number for number, step in enumerate(self._steps) if step[0] == "cutoff"]


class EngineSearch(Search):
    """Its counts are of the kept tree, except `searched`, which is every node of the real one."""

    def __init__(
        self, answer: Analysis, log: EngineLog, progress: Sequence[Progress], presenter: Any
    ) -> None:
        judge = Judge(answer.position, None, _no_terms)
        judge.estimates = sum(row.worth is not None for row in progress)
        super().__init__(
            answer.position, log, judge, Settings("the engine", answer.depth), presenter
        )
        self.progress = tuple(progress)
        """A row for each iteration; or for each move, if each had a search of its own."""
        self.searched = answer.nodes
        self._score = answer.score

    @cached_property
    def score(self) -> Score:
        return self._score

    @property
    def work(self) -> list[str]:
        kept = f"{counted(self.nodes, 'position')} kept"
        return [counted(self.searched, "node"), counted(len(self.steps), "step"), kept]

    @property
    def table_hits(self) -> int:
        return sum(count.table_hits for count in self.counts)

    def records(self) -> list[dict[str, Any]]:
        log, names = self.recording, ("proven", "looked", "ending", *TOTALS)
        return [
            row
            | {"table_hit": log.fact(node, "ending") == "table"}
            | {name: log.fact(node, name) for name in names}
            for row in super().records()
            for node in [row["node"]]
        ]

    def __repr__(self) -> str:
        move = "game over" if self.move is None else f"move {move_name(self.position, self.move)}"
        at_most = {"exact": "", "lower": "at least ", "upper": "at most "}[self.root.bound]
        verdict = str(self.score) if self.score.result else f"estimate {at_most}{self.score}"
        answer = f"{move}, {verdict} for {self.position.turn}"
        return f"<Search by {self.title}: {answer}; {', '.join(self.work)}>"


def _no_terms(position: Any) -> dict[str, float]:
    """The taught evaluation's terms are not the engine's, so none is offered."""
    return {}
