"""One plain sentence for each step, from the recorded numbers."""

import math
from typing import TYPE_CHECKING

from ninefold._words import counted
from ninefold.rules import BOARD_NAMES, Tree, Ultimate
from ninefold.search import evaluation
from ninefold.search.lens import Lens, spoken
from ninefold.search.node import Node
from ninefold.search.score import number_text
from ninefold.search.steps import Step, best_so_far

if TYPE_CHECKING:
    from ninefold.search.result import Search

_LONGEST_LINE = 8


class Narrator:
    def __init__(self, search: "Search", negamax: bool = False) -> None:
        self._search = search
        self._lens = Lens(search, negamax)
        self._prunes = search.settings.prunes

    def sentence(self, step: Step) -> str:
        words: str = getattr(self, f"_{step.kind}")(step)
        if words.startswith(("the ", "move ")):
            words = words[0].upper() + words[1:]
        return f"{words}."

    def _play(self, step: Step) -> str:
        node = step.node
        if node.parent is None:
            return f"The search starts, with {self._lens.mover(node)} to move"
        outcome = node.position.outcome
        if outcome is None:
            return self._arrival(node)
        return f"{self._arrival(node)}, and the game ends"

    def _enter(self, step: Step) -> str:
        node, lens = step.node, self._lens
        aim = f"wants the {'highest' if lens.maximises(node) else 'lowest'} value"
        count = len(node.children) + len(node.pruned)
        choice = f"{lens.mover(node)} has {counted(count, 'move')} and {aim}"
        if node.parent is None and self._is_limited():
            only = spoken(node, node.children[0].move) if count == 1 else f"{count} of its moves"
            choice = f"{lens.mover(node)} looks only at {only}"
        if self._prunes:
            alpha, beta = lens.window(node.alpha, node.beta, node)
            choice += f", starting from α = {alpha} and β = {beta}"
        return choice if node.parent is None else f"{self._arrival(node)}; {choice}"

    def _leaf(self, step: Step) -> str:
        node, lens = step.node, self._lens
        outcome = node.position.outcome
        arrival = "There is nothing to search" if node.parent is None else self._arrival(node)
        value, viewer = lens.words(node.value, node), lens.viewer(node)
        if outcome is None:
            judge = self._search._judge
            if judge.evaluate is evaluation.evaluate and not judge.estimate(node.position).terms:
                return f"{arrival}; at the depth limit, with no evaluation function, that counts 0"
            return f"{arrival}; at the depth limit, the estimate is {value} for {viewer}"
        if getattr(outcome, "payoff", None) is not None:
            return f"{arrival}, and the leaf there is worth {value} to {viewer}"
        if outcome.winner is None:
            return f"{arrival}, and the game is drawn, which is worth 0"
        seen, win = lens.seen(node.value, node), number_text(lens.scale.win)
        working = f"{win} − {node.depth}" if seen > 0 else f"{node.depth} − {win}"
        worth = f"worth {working} = {value} to" if lens.scale.win == 10 else f"{value} for"
        return f"{arrival}, and {outcome.winner} has won: that is {worth} {viewer}"

    def _table(self, step: Step) -> str:
        node, lens = step.node, self._lens
        assert node.transposition is not None
        earlier = ", ".join(each.name for each in node.transposition.lineage[1:])
        value = lens.words(node.value, node, node.bound)
        return (
            f"{self._arrival(node)}; the same position came up after {earlier}, "
            f"so the table answers {value} for {lens.viewer(node)} without a search"
        )

    def _update(self, step: Step) -> str:
        node, child, lens = step.node, step.child, self._lens
        assert child is not None
        mover, worth = lens.mover(node), lens.words(child.value, node, child.bound)
        report = f"{spoken(node, child.move)} is worth {worth} to {lens.viewer(node)}"
        if lens.negamax and child.is_max != node.is_max:
            theirs = lens.words(child.value, child, child.bound)
            report += f" ({theirs} for {lens.viewer(child)}, negated)"

        children = node.children
        place = children.index(child)
        before = best_so_far(node, children[place - 1]) if place else None
        if not self._prunes:
            if before is None:
                return f"{report}: the first value that {mover} has here"
            if step.best != before:
                return f"{report}: {mover} prefers that to {lens.words(before, node)}"
            return f"{report}: no better for {mover}, who keeps {lens.words(before, node)}"

        # The end of the window that belongs to the mover, and the end that it cannot pass.
        own, far = (node.alpha, node.beta) if node.is_max else (node.beta, node.alpha)
        if before is not None:
            own = max(own, before) if node.is_max else min(own, before)
        now = step.alpha if node.is_max else step.beta
        letter, moves_to = ("α", "rises") if lens.maximises(node) else ("β", "falls")
        if now == own:
            return f"{report}: no gain for {mover}, so {letter} stays at {lens.label(own, node)}"
        report += f": that is {mover}'s best so far, so {letter} {moves_to} to "
        report += lens.label(now, node)
        if child == children[-1] and not node.pruned and node.index in node._record.cut:
            return f"{report}; α has reached β, but there is no move left to skip"
        if child == children[-1] or abs(far) == math.inf:
            return report
        state = "α only equals β" if now == far else "α is still below β"
        return f"{report}; {state}, so the search goes on"

    def _cutoff(self, step: Step) -> str:
        node, lens = step.node, self._lens
        mover, rival, count = lens.mover(node), lens.rival(node), len(node.pruned)
        here = lens.words(step.best, node)
        limit = lens.words(node.beta if node.is_max else node.alpha, node)
        choice = self._earlier_choice(node)
        if lens.maximises(node):
            reason = f"{mover} can already get {here} here, and {rival} can hold {mover} to "
            reason += f"{limit} with {choice}"
        else:
            reason = f"{mover} can already hold {rival} to {here} here, and {rival} has "
            reason += f"{limit} from {choice}"
        skipped = "the other move is" if count == 1 else f"the other {count} moves are"
        return f"{reason}, so {skipped} skipped{self._clamped(step)}"

    def _return(self, step: Step) -> str:
        node, lens = step.node, self._lens
        mover, viewer, best = lens.mover(node), lens.viewer(node), node.best
        worth = lens.words(node.value, node, node.bound)
        if node.parent is None:
            assert best is not None
            move = spoken(node, best.move)
            verb = "can play" if self._is_limited() else "plays"
            answer = f"{mover} {verb} {move}, which is worth {worth} to {mover}"
            return f"The search is over: {answer}{self._expected_play()}"
        if best is not None:
            reason = f"{mover} has tried every move and picks {spoken(node, best.move)}"
        else:
            reason = f"{mover} has tried every move"
        if node.bound != "exact":
            reason += ", but not every line to its end" if node.value == step.best else ""
        return f"{reason}, so this position is worth {worth} to {viewer}{self._clamped(step)}"

    def _expected_play(self) -> str:
        replies = [node.name for node in self._search._best_nodes()][1:]
        if not replies or isinstance(self._search.position, Tree):
            return ""
        more = " and so on" if len(replies) > _LONGEST_LINE else ""
        return f", and expects {', '.join(replies[:_LONGEST_LINE])}{more} to follow"

    def _is_limited(self) -> bool:
        return len(self._search.root.children) < len(tuple(self._search.position.moves))

    def _clamped(self, step: Step) -> str:
        node, lens = step.node, self._lens
        if node.value == step.best:
            return ""
        returned, found = lens.label(node.value, node), lens.label(step.best, node)
        return f" (fail-hard returns {returned}, the window's edge, rather than {found})"

    def _arrival(self, node: Node) -> str:
        """Such as "X tries e5, which sends O to the centre board"."""
        parent, position, lens = node.parent, node.position, self._lens
        assert parent is not None
        words = f"{lens.mover(parent)} tries {spoken(parent, node.move)}"
        if position.outcome is not None:
            return words
        if isinstance(position, Ultimate):
            board = node.move // 9
            won = position.boards[board] == parent.position.turn
            words += f", which wins the {BOARD_NAMES[board]} board and" if won else ", which"
            if position.forced is not None:
                return f"{words} sends {position.turn} to the {BOARD_NAMES[position.forced]} board"
            closed = BOARD_NAMES[node.move % 9]
            return f"{words} gives {position.turn} a free move, as the {closed} board is closed"
        return f"{words} and moves again" if position.turn == parent.position.turn else words

    def _earlier_choice(self, node: Node) -> str:
        """The move, further up, that gave the rival the end of the window that cut `node` off."""

        def end(at: Node) -> float:
            return at.beta if node.is_max else at.alpha

        owner = next(above for above in reversed(node.lineage) if end(above) != end(node))
        choice = next(child for child in owner.children if child.value == end(node))
        distance = node.depth - owner.depth
        return spoken(owner, choice.move) + (f", {distance} levels up" if distance > 1 else "")
