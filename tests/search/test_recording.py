"""A search of another shape needs only an algorithm that logs its steps, and a narrator."""

import random

import ninefold as nf
from ninefold.explain.labels import spoken
from ninefold.explain.narrator import CodeLine, Narrator
from ninefold.explain.presenter import Presenter
from ninefold.search.judge import Judge
from ninefold.search.recording import StepLog
from ninefold.search.result import Search
from ninefold.search.settings import Settings


class SamplingNarrator(Narrator):
    def listing(self):
        return [CodeLine("expand", "add each move"), CodeLine("sample", "play one out at random")]

    def _expand(self, step):
        return self.arrival(step.node) if step.node.parent else "It starts"

    def _sample(self, step):
        return f"{spoken(step.node.parent, step.node.move)} has had {step.facts['visits']} playouts"

    def _choose(self, step):
        return f"It picks {step.child.name}"


def sampling(position, rounds):
    """Flat Monte Carlo: it comes back to each node, whose value changes every time."""
    judge, log, chance = Judge(position, None, None), StepLog(position.turn), random.Random(0)
    log.note("expand", log.add(-1, None, position.turn))
    wins = {}
    for move in position.moves:
        wins[child := log.add(0, move, position.play(move).turn)] = 0
        log.note("expand", child)
    for visits in range(1, rounds + 1):
        for child in wins:
            end = position.play(log.moves[child])
            while end.outcome is None:
                end = end.play(chance.choice(end.moves))
            wins[child] += end.outcome.winner == position.turn
            log.note("sample", child, visits=visits, value=wins[child] / visits)
    best = max(wins, key=wins.get)
    log.note("choose", 0, best, best=best, value=wins[best] / rounds)
    return Search(position, log, judge, Settings("sampling"), Presenter(SamplingNarrator))


def test_it_is_inspected_stepped_drawn_and_exported():
    search = sampling(nf.parse("XX.OO...."), 10)
    assert (search.move, search.value, search.score) == (2, 1, nf.Score(1))
    assert [node.visits for node in search.root] == [10] * 5
    assert [
        step.facts["visits"] for step in search.steps if step.node.path == (2,) and step.facts
    ] == [*range(1, 11)]
    assert search.steps[7].sentence == "c2 (C) has had 1 playouts."
    assert "c3" in repr(search) + search.to_svg() + search.to_dot() + search.to_html()
    explorer = nf.explore(nf.compare(search, nf.alphabeta(search.position)))
    for explorer.step in range(len(search.steps)):
        shown = explorer._frame["step"]
        assert shown["lines"] == {"expand": [0], "sample": [1], "choose": []}[shown["kind"]]
    assert explorer.error == ""
    explorer.close()
