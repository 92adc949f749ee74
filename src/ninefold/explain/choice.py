"""A player's search with one more step: choosing the move, which may not be the search's first."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ninefold.core.analysis import Analysis
from ninefold.core.position import move_name
from ninefold.core.rulebook import commentary
from ninefold.core.score import Score
from ninefold.explain.labels import named
from ninefold.explain.narrator import CodeLine, Data, Narrator
from ninefold.explain.presenter import Presenter
from ninefold.search.node import Node
from ninefold.search.recording import Recording
from ninefold.search.result import Search
from ninefold.search.steps import Step


class _Recording(Recording):
    """Another recording, and then a "choose" step at its root."""

    def __init__(self, searched: Recording, child: int | None) -> None:
        self._searched, self._child = searched, child
        self.step_count = searched.step_count + 1

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._searched, name)

    def children(self, node: int) -> Iterator[int]:
        return self._searched.children(node)

    def size(self, node: int) -> int:
        return self._searched.size(node)

    def fact(self, node: int, name: str) -> Any:
        return self._searched.fact(node, name)

    def is_leaf(self, node: int) -> bool:
        return self._searched.is_leaf(node)

    def table_hits(self, node: int) -> int:
        return self._searched.table_hits(node)

    @cached_property
    def cutoff_steps(self) -> Sequence[int]:
        return self._searched.cutoff_steps

    def best_child(self, node: int) -> int | None:
        return self._searched.best_child(node) if node else self._child

    def last_step(self, node: int) -> int:
        return self._searched.last_step(node) if node else self.step_count - 1

    def step(self, number: int) -> tuple[str, int, int | None]:
        is_last = number == self.step_count - 1
        return ("choose", 0, self._child) if is_last else self._searched.step(number)

    def step_facts(self, number: int) -> Mapping[str, Any]:
        return self._searched.step_facts(min(number, self.step_count - 2))


class ChoiceNarrator(Narrator):
    """Says the last step, and leaves all else to the narrator of the search itself."""

    search: "Choice"

    def __init__(self, search: "Choice", negamax: bool = False, turns: int = 0) -> None:
        super().__init__(search, negamax, turns)
        self._searched = searched = search.before_choice
        self._narrator: Narrator = searched.presenter.narrator(searched, negamax, turns)
        self.asks = self._narrator.asks

    def sentence(self, step: Step) -> str:
        if step.kind != "choose":
            return self._narrator.sentence(self._searched.steps[step.number])
        search, root = self.search, step.node
        move = named(step.child) if step.child else commentary(root.position).spoken(search.move)
        worth = search.score.unrounded
        plays = f"{self.viewpoint.mover(root)} plays {move}, which it scores as {worth}."
        return f"{plays} {search.reason}".strip()

    def heading(self) -> str:
        return self._narrator.heading()

    def names_wins(self) -> bool:
        return self._narrator.names_wins()

    def listing(self) -> list[CodeLine]:
        return [*self._narrator.listing(), CodeLine("choose", self.search.rule)]

    def lit_tags(self, step: Step) -> set[str]:
        if step.kind == "choose":
            return {"choose"}
        return self._narrator.lit_tags(self._searched.steps[step.number])

    def describe(self, node: Node) -> Data:
        return self._narrator.describe(self._searched.node(node.index))

    def describe_family(self, parent: Node, children: Sequence[Node], family: list[Data]) -> None:
        parent = self._searched.node(parent.index)
        self._narrator.describe_family(parent, parent.children, family)

    def describe_step(self, step: Step) -> Data:
        end = len(self._searched.steps)
        data = self._narrator.describe_step(self._searched.steps[min(step.number, end - 1)])
        if step.number == end:
            data = {name: data[name] for name in ("table",) if name in data}
        return data | ({"over": end, "out": end} if step.number >= end - 1 else {})

    def remark(self, node: Node, came_here: bool) -> str:
        return self._narrator.remark(self._searched.node(node.index), came_here)


class Choice(Search):
    """Its `move`, `score` and `best_line` are those of the move played."""

    def __init__(self, searched: Search, played: Analysis, reason: str, rule: str) -> None:
        children = reversed(searched.root.children)
        child = next((each.index for each in children if each.move == played.move), None)
        recording = _Recording(searched.recording, child)
        presenter = Presenter(ChoiceNarrator)
        super().__init__(searched.position, recording, searched.judge, searched.settings, presenter)
        self.before_choice, self._played = searched, played
        self.reason, self.rule = reason, rule
        """Any lots or slip behind the last step, and that step as a line of pseudocode."""

    def __getattr__(self, name: str) -> Any:
        """What only one kind of search has, such as the engine's `progress`."""
        if "before_choice" not in vars(self):
            raise AttributeError(name)
        return getattr(self.before_choice, name)

    def records(self) -> list[dict[str, Any]]:
        return self.before_choice.records()

    @property
    def table_hits(self) -> int:
        return self.before_choice.table_hits

    @property
    def title(self) -> str:
        return self.before_choice.title

    @property
    def work(self) -> list[str]:
        return self.before_choice.work

    @property
    def move(self) -> Any:
        return self._played.move

    @property
    def value(self) -> float:
        return self._played.score.value

    @cached_property
    def score(self) -> Score:
        return self._played.score

    @property
    def best_line(self) -> tuple[Any, ...]:
        return self._played.best_line

    def __repr__(self) -> str:
        played = f"move {move_name(self.position, self.move)}, {self.score.phrase}"
        return (
            f"<Search by {self.title}: {played} for {self.position.turn}; {', '.join(self.work)}>"
        )
