"""A search as plain data, a step or a family of nodes at a time. See js/explorer/data.ts.

The live explorer, the exported page and the static pictures all draw from this.
"""

import math
from bisect import bisect_right
from functools import cached_property
from operator import attrgetter
from typing import Any

from ninefold._words import counted
from ninefold.rules import Tree
from ninefold.rules.grid import GridPosition
from ninefold.search.lens import Lens, spoken, written
from ninefold.search.narration import Narrator
from ninefold.search.node import Node
from ninefold.search.pseudocode import listing, lit_tags
from ninefold.search.result import Search
from ninefold.search.score import Bound
from ninefold.search.steps import Step, window_with

Data = dict[str, Any]

_SMALL_TREE = 130
"""A tree with no more nodes than this, skipped ones included, is shown whole."""
_MOST_CHOICES = 5


class View:
    def __init__(self, search: Search, negamax: bool = False, other: Search | None = None) -> None:
        self.search = search
        self.negamax = negamax and search.has_values
        self.other = other
        """A search to compare with: nodes that it never visited are marked."""
        self.lens = Lens(search, self.negamax)
        self._narrator = Narrator(search, self.negamax)
        self._record = search._record
        self._lines = listing(search.settings, self.negamax, self._turns_alternate())

    def outline(self) -> Data:
        """What does not change from step to step."""
        search, lens, position = self.search, self.lens, self.search.position
        work = [counted(search.nodes, "node")]
        if search.settings.prunes:
            work.append(counted(search.cutoffs, "cut-off"))
        if search.settings.table:
            work.append(counted(search.table_hits, "table hit"))
        outline = {
            "title": search.title,
            "work": " · ".join(work),
            "viewpoint": self.viewpoint,
            "steps": len(search.steps),
            "cutoffs": search.cutoffs,
            "hasValues": search.has_values,
            "negamax": self.negamax,
            "sides": [[lens.max_name, lens.colour(True)], [lens.min_name, lens.colour(False)]],
            "code": [line.text for line in self._lines],
            "root": self.node(search.root),
            "whole": self.is_small,
            "estimates": search._judge.estimates > 0,
            "namesWins": self._names_wins(),
            "abstract": isinstance(position, Tree),
        }
        if isinstance(position, GridPosition):
            layout = position.layout
            outline["grid"] = {
                "centres": layout.centres,
                "offsets": layout.offsets,
                "width": layout.width,
            }
        return outline

    @property
    def viewpoint(self) -> str:
        if not self.search.has_values:
            return "Only the moves were observed"
        if self.negamax:
            return "Each value is for the side to move there"
        name = self.lens.max_name
        return f"Values are for {name}" + ("" if name == "MAX" else ", who is MAX")

    @cached_property
    def is_small(self) -> bool:
        search = self.search
        if isinstance(search.position, Tree):
            return _count_branches(search.position.branches, _SMALL_TREE) <= _SMALL_TREE
        if search.nodes > _SMALL_TREE:
            return False
        return sum(1 + len(node.pruned) for node in search.walk()) <= _SMALL_TREE // 4

    def node(self, node: Node) -> Data:
        search, record, lens = self.search, self._record, self.lens
        data = {
            "id": node.index,
            "move": "" if node.parent is None else written(node.parent.position, node.move),
            "max": node.is_max,
            "first": record.first_steps[node.index],
            "last": record.last_step(node.index),
            "size": node.nodes,
            **_picture(node.position),
        }
        if self.other is not None and counterpart(node, self.other).depth < node.depth:
            data["only"] = True
        if not search.has_values:
            return data
        if node.is_leaf:
            data["value"] = lens.label(node.value, node)
            data["leaf"] = True
            if isinstance(node.position, Tree) and node.position.outcome is not None:
                data["given"] = data["value"]
        else:
            data["value"] = lens.marked(node.value, node.bound, node)
        if node.index in record.recalled:
            data["hit"] = True
        if search.settings.prunes:
            data["window"] = lens.window(node.alpha, node.beta, node)
        return data

    def family(self, parent: Node) -> list[Data]:
        """A node's children, then the moves that it skipped."""
        children = parent.children
        family = [self.node(child) for child in children]
        if not self.search.has_values or not children:
            return family
        lens, pick = self.lens, max if parent.is_max else min
        promise: Bound = "lower" if parent.is_max else "upper"
        best_child = self._record.best_child(parent.index)
        best, lead = children[0].value, None
        for child, data in zip(children, family, strict=True):
            best = pick(best, child.value)
            # A child that is itself only a bound may promise its parent nothing.
            if child.bound in ("exact", promise):
                lead = pick(lead or child, child, key=attrgetter("value"))
            after: Data = {"best": lens.label(best, parent)}
            data["after"] = after
            if lead is not None:
                after |= {"sure": lens.marked(lead.value, promise, parent), "lead": lead.index}
            if self.search.settings.prunes:
                after["window"] = lens.window(*window_with(parent, best), parent)
            if child.index == best_child:
                data["best"] = True
        for place, move in enumerate(parent.pruned):
            family.append(self._skipped(parent.position, move, f"{parent.index}/{place}"))
        return family

    def _skipped(self, before: Any, move: Any, key: str) -> Data:
        position = before.play(move)
        is_max = position.turn == self.search.position.turn
        data = {"id": key, "move": written(before, move), "max": is_max, **_picture(position)}
        if isinstance(position, Tree):
            # A hand-written tree is on the page before the search starts, so show all of it.
            if position.outcome is not None and position.outcome.payoff is not None:
                viewer = position.turn if self.negamax else self.search.position.turn
                payoff = position.outcome.payoff * (1 if viewer == "X" else -1)
                data |= {"leaf": True, "given": self.lens.scale.label(payoff)}
            elif self.is_small:
                data["below"] = [self._skipped(position, m, f"{key}/{m}") for m in position.moves]
        return data

    def step(self, step: Step) -> Data:
        node, tags = step.node, lit_tags(step, self.negamax)
        data = {
            "number": step.number,
            "kind": step.kind,
            "path": [each.index for each in node.lineage],
            "text": self._narrator.sentence(step),
            "lines": [place for place, line in enumerate(self._lines) if line.tag in tags],
            **self._jumps(step),
        }
        if step.child is not None:
            data["child"] = step.child.index
        if not isinstance(node.position, GridPosition | Tree) and (
            draw := getattr(node.position, "_repr_svg_", None)
        ):
            data["drawing"] = draw()
        if step.kind == "leaf" and (evaluation := node.evaluation) and evaluation.terms:
            rows = [*evaluation.terms.items(), (f"total for {self.lens.viewer(node)}", node.value)]
            data["terms"] = [[name, self.lens.label(term, node)] for name, term in rows]
        if step.kind not in ("enter", "update", "play") and (question := self._question(node)):
            data["ask"] = question
        return data

    def remark(self, node: Node, came_here: bool) -> str:
        """What this search did at the node where another search now is, or why it never came."""
        if came_here:
            work = f"It spends {counted(node.nodes, 'node')} here"
            if not self.search.has_values:
                return f"{work}."
            value = self.lens.words(node.value, node, node.bound)
            return f"{work}, and finds the position worth {value} to {self.lens.viewer(node)}."
        if not self.search.has_values or not (node.pruned or node.nodes == 1):
            return "It never tries this move."
        reason = self._narrator.sentence(self.search.steps[self._record.last_step(node.index)])
        return f"It never comes this far. {reason}"

    def open_nodes(self, node: Node, is_over: bool) -> list[Node]:
        """The nodes whose families are on screen when the search is at `node`."""
        if self.is_small:
            return [each for each in self.search.walk() if each.nodes > 1]
        nodes, best = node.lineage, self.search.root
        while is_over and node.parent is None and (below := best.best) is not None:
            nodes.append(best := below)
        return [each for each in nodes if each.nodes > 1]

    def _jumps(self, step: Step) -> Data:
        """Where "over", "out" and "next cut-off" lead, as in a debugger."""
        record, node, now = self._record, step.node, step.number
        end = record.step_count - 1
        if step.kind == "play":
            return {"over": self._past(node), "out": self._past(node.parent or node)}
        over = now + 1
        if step.kind in ("enter", "update"):
            following = node.index + 1 if step.child is None else record.ends[step.child.index]
            if following < record.ends[node.index]:
                over = record.last_step(following) + 1
        out = record.last_step(node.index)
        if out == now and node.parent is not None:
            out = record.last_step(node.parent.index)
        jumps = {"over": min(over, end), "out": out}
        cutoffs = record.cutoff_steps
        if (place := bisect_right(cutoffs, now)) < len(cutoffs):
            jumps["cutoff"] = cutoffs[place]
        return jumps

    def _past(self, node: Node) -> int:
        """In an observed search, the next later sibling of a node or of one above it."""
        for each in reversed(node.lineage):
            siblings = () if each.parent is None else self._record.children(each.parent.index)
            if later := [sibling for sibling in siblings if sibling > node.index]:
                return later[0]
        return self._record.step_count - 1

    def _question(self, child: Node) -> Data | None:
        """What a class can predict once this child's value is known, before its parent sees it."""
        node, record, lens = child.parent, self._record, self.lens
        if node is None:
            return None
        mover, update = lens.mover(node), record.last_step(child.index) + 1
        later = sum(1 for each in record.children(node.index) if each > child.index)
        if left := later + len(node.pruned):
            if abs(node.beta if node.is_max else node.alpha) == math.inf:
                return None
            return {
                "prompt": f"After {spoken(node, child.move)}, {mover} has "
                f"{counted(left, 'move')} left. What now?",
                "choices": ["Search on", "Cut off"],
                "answer": 0 if later else 1,
                "reveal": update if later else update + 1,
            }
        values = [record.values[each] for each in record.children(node.index)]
        if len(values) == 1:
            return None
        offered = list(dict.fromkeys([node.value, *values]))[:_MOST_CHOICES]
        offered.sort(key=lambda value: lens.seen(value, node))
        return {
            "prompt": f"That was {mover}'s last move. What value does {mover} return?",
            "choices": [lens.label(value, node) for value in offered if len(offered) > 1],
            "answer": offered.index(node.value),
            "reveal": update + 1,
        }

    def _names_wins(self) -> bool:
        """Whether any label is of the form "W3" or "L3"."""
        scale, values = self.lens.scale, self._record.values
        return scale.win != 10 and scale.is_decisive(max(map(abs, values), default=0))

    def _turns_alternate(self) -> bool:
        if not self.negamax or isinstance(self.search.position, GridPosition | Tree):
            return True
        is_max, parents = self._record.is_max, self._record.parents
        return all(is_max[node] != is_max[parents[node]] for node in range(1, len(parents)))


def counterpart(node: Node, search: Search) -> Node:
    """The node that the same moves reach in another search, or the last one on the way."""
    record, here = search._record, 0
    for move in node.path:
        found = next((child for child in record.children(here) if record.moves[child] == move), 0)
        if not found:
            break
        here = found
    return search._node(here)


def _picture(position: Any) -> Data:
    if isinstance(position, GridPosition):
        picture: Data = {"cells": position.cells, "lastMove": position.last_move}
        if position.layout.nested:
            diagram = position.diagram
            picture |= {"boards": diagram.boards, "playable": diagram.playable}
        return picture
    if isinstance(position, Tree):
        return {}
    kind: Any = type(position)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        return {"caption": f"{position.turn} to move"}
    return {"caption": str(position)[:2000]}


def _count_branches(branches: Any, enough: int) -> int:
    count = 1
    for branch in branches if isinstance(branches, tuple) else ():
        if count > enough:
            break
        count += _count_branches(branch, enough - count)
    return count
