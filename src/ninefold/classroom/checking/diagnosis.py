"""Naming the likely mistake, when the evidence fits one.

A mistake is named on one of two grounds: a model of it accounts for every answer, right or
wrong; or an experiment on the player shows it. Anything less is "I do not know".
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ninefold.classroom.checking.experiments import Experiments, Observation
from ninefold.classroom.checking.marking import Failure, Marker, sign
from ninefold.classroom.checking.mistakes import (
    MistakeModel,
    depth_models,
    distance_models,
    plies,
    pruning_models,
    scoring_models,
)
from ninefold.classroom.solver import Solved
from ninefold.core.rulebook import rulebook
from ninefold.core.words import counted

_MIN_POSITIONS = 100
"""On fewer, too many different mistakes look alike."""
_RETRIALS = 12
_MAX_RETRIAL_NODES = 10_000
_MAX_WATCHED_NODES = 300

_MISTAKES = {
    "sign": (
        "a sign error, or playing for the wrong side",
        "Check whose view each value is from, at the leaves, at each level and at the root.",
    ),
    "distance": (
        "ignoring the distance to the win",
        "Make a quicker win worth more, for example 10 minus the plies played.",
    ),
    "depth": ("a depth limit", "These games are short enough to search to the end."),
    "draw": (
        "a mis-scored draw",
        "A draw is worth 0 to both sides, and a full board is a draw only if nobody has a line.",
    ),
    "root_tie": (
        "accepting a tie with a bound at the root",
        "After a cut-off a move is worth at most the value returned, and may be far worse. "
        "Replace the best move on > alone, or give each root move a full window.",
    ),
    "cached_bounds": (
        "caching bounds as exact values",
        "A value at or outside the window is only a bound. "
        "Store which kind each entry is, or store only those strictly inside the window.",
    ),
    "stale_cache": (
        "a cache that gives back a value that no longer applies",
        "Whatever a value depends on must be part of its key.",
    ),
}

Diagnosis = tuple[str | None, str]
"""The mistake's short name, or None if it is not known; and the explanation."""


@dataclass
class Evidence:
    answers: Mapping[Solved, Any]
    """In the order asked."""
    failures: Mapping[Solved, Failure]
    """Simplest first."""
    marker: Marker
    experiments: Experiments

    def diagnose(self) -> Diagnosis:
        if found := self._broken():
            return found
        if len(self.answers) < _MIN_POSITIONS:
            return _unknown(f"On fewer than {_MIN_POSITIONS} positions, many faults look alike.")
        if self._ignores_the_board:
            # Fail-hard with >= always ends on its last move, but so do many other slips.
            what = "gives one result" if self.marker.values else "tries moves in one fixed order"
            return self._by_ties() or _unknown(f"It {what}, whatever the position.")
        found = self._by_model() or self._by_ties() or self._by_memory() or self._by_horizon()
        return found or _unknown("Its answers fit none of the faults that I can recognise.")

    def _broken(self) -> Diagnosis | None:
        """Faults that need no inference."""
        for kind in ("timeout", "exception", "illegal"):
            found = {case: f for case, f in self.failures.items() if f.kind == kind}
            if not found:
                continue
            where = f"on {counted(len(found), 'position')}"
            if kind == "timeout":
                return kind, "It ran out of time: it loops for ever, or needs more `seconds`."
            if kind == "exception":
                message = Counter(f.message for f in found.values()).most_common(1)[0][0]
                return kind, f"It ends in an exception {where}. {message}"
            what = "something other than a number" if self.marker.values else "an illegal move"
            return kind, f"It returns {what} {where}.{self._illegal_hint(found)}"
        return None

    def _illegal_hint(self, found: Mapping[Solved, Failure]) -> str:
        answers = [failure.answer for failure in found.values()]
        if all(isinstance(answer, tuple | list) for answer in answers):
            return f" Return the {'value' if self.marker.values else 'move'} alone, not a pair."
        if all(answer is None for answer in answers):
            if len(found) == len(self.answers):
                return " It always returns None: is a `return` missing?"
            if all(case.best.sign <= 0 for case in found) and not self.marker.values:
                return (
                    " It returns None only where it cannot win: "
                    "does the best value so far start too high for any move to beat?"
                )
        return ""

    # Models.

    def _by_model(self) -> Diagnosis | None:
        cases = list(self.answers)
        only_slow = all(failure.kind == "slow" for failure in self.failures.values())
        if self.marker.values and only_slow:
            wins = {self.answers[case] for case in cases if case.best.sign > 0}
            return _likely("distance", "Every win gets the same value.") if len(wins) == 1 else None
        models: list[MistakeModel] = []
        if not only_slow:
            # A broken cache can answer just as a shallow search does, while searching deeply.
            models += depth_models(range(max(1, self._observation.depth), cases[0].height))
            if all(rulebook(case.position).fills_cells for case in cases):
                models += pruning_models()
        fitting = self._fitting(models, cases)
        if "depth" in fitting and not self._observation.depth and self._recurses_further():
            del fitting["depth"]
        reasons = {name: f"a search that {how}" for name, how in fitting.items()}
        sides = sorted({case.turn for case in self.failures}, reverse=True)
        models_for = distance_models if only_slow else scoring_models
        by_side = {
            side: self._fitting(list(models_for(side)), [c for c in cases if c.turn == side])
            for side in sides
        }
        for name in set.intersection(*map(set, by_side.values())):
            hows = [by_side[side][name] for side in sides]
            if len(hows) == 1 or len(set(hows)) > 1:
                hows = [f"{how} when it is {side}" for how, side in zip(hows, sides, strict=True)]
            reasons[name] = f"a search that {', and '.join(dict.fromkeys(hows))}"
        if len(reasons) != 1:
            return None
        ((name, reason),) = reasons.items()
        advice = ""
        if self.marker.values is True and name == "sign" and len(sides) == 1:
            other = "X" if sides == ["O"] else "O"
            advice = f' If values are meant to be seen by {other}, check with values="{other}".'
        if name == "draw" and "loss" in reason and "win" not in reason:
            advice = " Starting the best value so far at 0 can have the same effect."
        return _likely(name, f"Its answers are those of {reason}.{advice}")

    def _fitting(self, models: list[MistakeModel], cases: list[Solved]) -> dict[str, str]:
        # Nearly every wrong model is ruled out by the first failure.
        failures_first = sorted(cases, key=lambda case: (case not in self.failures, case.nodes))
        fitting: dict[str, str] = {}
        for model in models:
            if model.mistake not in fitting and self._fits(
                model, cases if model.remembers else failures_first
            ):
                fitting[model.mistake] = model.behaviour
        return fitting

    def _fits(self, model: MistakeModel, cases: Sequence[Solved]) -> bool:
        ties = {}
        for case in cases:
            scores = model.scores(case)
            best = model.picks(scores.values())
            if self.marker.values:
                if sign(best) != sign(self.answers[case]):
                    return False
            else:
                ties[case] = [move for move, score in scores.items() if score == best]
                if self.answers[case] not in ties[case]:
                    return False
        # A model that leaves much to ties would fit anything, so the ties must be explained too.
        return self._keeps_one_order(ties) or self._picks_at_random(ties)

    def _keeps_one_order(self, ties: Mapping[Solved, Sequence[Any]]) -> bool:
        preferences: TopologicalSorter[Any] = TopologicalSorter()
        for case, moves in ties.items():
            chosen = self.answers[case]
            preferences.add(chosen, *(move for move in moves if move != chosen))
        try:
            preferences.prepare()
        except CycleError:
            return False
        return True

    def _picks_at_random(self, ties: Mapping[Solved, Sequence[Any]]) -> bool:
        """Whether it fails as often as tossing a coin between tied moves would."""
        chances = [
            len(set(moves) - set(case.right_moves(self.marker.quickest))) / len(moves)
            for case, moves in ties.items()
        ]
        spread = math.sqrt(sum(chance * (1 - chance) for chance in chances))
        return abs(sum(case in self.failures for case in ties) - sum(chances)) <= 4 * spread

    @cached_property
    def _ignores_the_board(self) -> bool:
        if self.marker.values:
            return len(set(map(sign, self.answers.values()))) == 1
        return self._keeps_one_order({case: list(case.after) for case in self.answers})

    # Experiments.

    @cached_property
    def _observation(self) -> Observation:
        return self.experiments.watch(next(iter(self.answers)))

    def _sample(self, max_nodes: int) -> list[Solved]:
        small = [case for case in self.failures if case.nodes <= max_nodes]
        return small[:: math.ceil(len(small) / _RETRIALS) or 1]

    def _by_ties(self) -> Diagnosis | None:
        """For moves tried in any order, which no model can predict."""
        if self.marker.values or not self._observation.has_window:
            return None
        # A player that shuffles its moves goes wrong only on some tries.
        trials = map(self.experiments.ties_with_a_bound, self._sample(_MAX_WATCHED_NODES) * 5)
        found = [tied for tied in trials if tied is not None]
        if len(found) < _RETRIALS / 2 or not all(found):
            return None
        return _likely(
            "root_tie",
            "Offered one move at a time, it tells right from wrong; offered all, it ties them.",
        )

    def _by_memory(self) -> Diagnosis | None:
        experiments = self.experiments
        sample = self._sample(_MAX_RETRIAL_NODES)
        trials = sample * math.ceil(2 * _RETRIALS / max(1, len(sample)))
        if not sample or not all(map(experiments.is_right_with_no_memory, trials)):
            return None
        # One that errs by chance, or every so often, would also seem cured. But with one more
        # question at the start, it would go wrong in other places.
        again = set(experiments.failures_afresh([sample[0], *self.answers]))
        if len(again & set(self.failures)) < len(self.failures) / 4:
            return None
        cured = "It stops failing when it is kept from recognising positions that it has seen"
        sides = {case.turn for case in self.answers}
        on_one_side = any(
            any(
                experiments.failures_afresh([c for c in self.answers if c.turn == side], slow=False)
            )
            for side in sorted(sides)
        )
        if on_one_side and self._observation.has_window:
            return _likely("cached_bounds", f"{cured}, and it searches with a window.")
        if not on_one_side and any(failure.kind == "wrong" for failure in self.failures.values()):
            return _likely("stale_cache", f"{cured}, and also when it only ever plays one side.")
        return _likely("stale_cache", f"{cured}.")

    def _by_horizon(self) -> Diagnosis | None:
        """A depth limit with an evaluation function, which no model can predict."""
        horizon, cases = self._horizon, list(self.answers)
        deepest = [case for case in cases if case.height == cases[0].height][:5]
        seen = max(self.experiments.watch(case).depth for case in deepest)
        # Iterative deepening looks shallow when cut short, but not where there is little to search.
        longer = sorted((case for case in cases if case.height > seen), key=lambda case: case.nodes)
        goes_on = any(self.experiments.watch(case).depth > seen for case in longer[:_RETRIALS])
        sound = f"It is never wrong about what lies within {plies(horizon)}"
        if seen:
            if longer and not goes_on and seen <= horizon:
                return _likely("depth", f"{sound}, and it was seen to stop after {plies(seen)}.")
            return None
        far = 2 <= horizon < cases[0].height - 2
        if far and self._observation.recursed and not self._recurses_further():
            return _likely("depth", f"{sound}, and a longer game takes its recursion no deeper.")
        return None

    def _recurses_further(self) -> bool:
        """With a board of its own, only its calls show whether a long game takes it deeper."""
        shorter = [case for case in self.answers if case.height <= self._horizon + 1][:5]
        stack = max((self.experiments.watch(case).stack for case in shorter), default=0)
        return self._observation.stack > stack

    @cached_property
    def _horizon(self) -> int:
        """How far ahead it is never wrong."""
        return min(map(self._depth_needed, self.failures)) - 1

    def _depth_needed(self, case: Solved) -> int:
        """How far a search must look to avoid this failure."""
        answer = self.answers[case]
        if self.marker.values:
            # Short of the end any estimate is excusable, so only a missed ending counts.
            return case.best.plies or case.height
        scores = (case.best, case.scores[answer])
        return min(score.plies for score in scores if score.plies)


def _likely(mistake: str, reason: str) -> Diagnosis:
    name, advice = _MISTAKES[mistake]
    return mistake, f"Likely mistake: {name}. {reason} {advice}"


def _unknown(reason: str) -> Diagnosis:
    return None, f"I do not know what the mistake is. {reason}"
