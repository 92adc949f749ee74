"""The computer's taught search, recorded as it runs: alpha-beta afresh for each of its moves."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from ninefold.core.analysis import Analysis, Deferred
from ninefold.core.evaluation import Evaluator
from ninefold.core.limits import Limits
from ninefold.core.position import Position
from ninefold.core.rulebook import rulebook
from ninefold.core.words import counted, listed
from ninefold.explain.alphabeta import AlphaBetaNarrator
from ninefold.explain.labels import named
from ninefold.explain.narrator import CodeLine, Data
from ninefold.explain.presenter import Presenter
from ninefold.runtime.jobs import Work
from ninefold.search.depth_first import DepthFirstRecording
from ninefold.search.judge import Judge
from ninefold.search.node import Node
from ninefold.search.result import Search
from ninefold.search.scoring import score_moves
from ninefold.search.settings import Settings
from ninefold.search.steps import Step

_MOST_NAMED = 4


class _Recording(DepthFirstRecording):
    def step_facts(self, number: int) -> Mapping[str, Any]:
        facts = super().step_facts(number)
        return facts if self.step(number)[1] else {**facts, "alpha": -inf, "beta": inf}


class MoveScoresNarrator(AlphaBetaNarrator):
    """Below the root it is alpha-beta. The root's window never narrows."""

    def listing(self) -> list[CodeLine]:
        call = "−negamax(child, −∞, ∞)" if self.viewpoint.negamax else "alphabeta(child, −∞, ∞)"
        return [
            CodeLine("root enter", "for each move:"),
            CodeLine("root update", f"  its score = {call}"),
            CodeLine("root return", "compare the scores"),
            *super().listing(),
        ]

    def lit_tags(self, step: Step) -> set[str]:
        return super().lit_tags(step) if step.node.parent else {f"root {step.kind}"}

    def describe(self, node: Node) -> Data:
        data = super().describe(node)
        return data if node.parent else {"value": data["value"]}

    def describe_family(self, parent: Node, children: Sequence[Node], family: list[Data]) -> None:
        super().describe_family(parent, children, family)
        for data in () if parent.parent else family:
            del data["after"]["window"]

    def _enter(self, step: Step) -> str:
        node = step.node
        if node.parent:
            return super()._enter(step)
        if len(node.children) == 1:
            return f"{self.viewpoint.mover(node)} scores its one move"
        moves = counted(len(node.children), "move")
        return f"{self.viewpoint.mover(node)} scores {moves}, each with a search of its own"

    def _update(self, step: Step) -> str:
        node, child, view = step.node, step.child, self.viewpoint
        if node.parent or child is None:
            return super()._update(step)
        return f"{named(child)} scores {view.words(child.value, node)} for {view.mover(node)}"

    def _return(self, step: Step) -> str:
        node = step.node
        if node.parent:
            return super()._return(step)
        best = [named(child) for child in node.children if child.value == node.value]
        which = listed(best) if len(best) <= _MOST_NAMED else f"{len(best)} moves"
        value = self.viewpoint.words(node.value, node)
        return f"Every move has its score, and the highest is {value}, for {which}"


def recorded_scores(
    position: Position, limits: Limits, evaluate: Evaluator | None = None
) -> Work[Analysis]:
    """`score_moves`, with its `search` if `limits.record` asks for one."""
    started: list[tuple[_Recording, Judge]] = []

    def recorder(judge: Judge) -> _Recording:
        started.append((_Recording(judge.max_side, sys.maxsize, prunes=True), judge))
        return started[-1][0]

    analysis = yield from score_moves(
        position, limits, evaluate, recorder if limits.record else None
    )
    if not started:
        return analysis
    table = rulebook(position).repays_table(limits.depth)
    settings, presenter = (
        Settings("alphabeta", limits.depth, table=table),
        Presenter(MoveScoresNarrator),
    )
    return replace(analysis, recorded=Deferred(Search, position, *started[-1], settings, presenter))
