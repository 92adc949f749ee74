"""Marking alpha-beta worked by hand, node by node."""

import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ninefold.core.rulebook import commentary
from ninefold.core.words import number_text
from ninefold.search.depth_first import narrowed_window
from ninefold.search.node import Node
from ninefold.search.result import Search

NodePath = tuple[int, ...]

_ANSWER = re.compile(r"(≤|<=|≥|>=|=|)\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)")
_CLAIMS = {"≤": "upper", "<=": "upper", "≥": "lower", ">=": "lower"}


@dataclass(frozen=True)
class Feedback:
    """One mark, won or lost."""

    path: NodePath
    """The node; for a branch, the node below it."""
    about: Literal["value", "branch"]
    right: bool
    message: str


@dataclass(frozen=True)
class Marking:
    """There is a mark for each value and each pruned branch, and each wrong cut adds a lost one."""

    feedback: tuple[Feedback, ...]
    """In the order in which the search settles things."""

    @property
    def right(self) -> int:
        return sum(item.right for item in self.feedback)

    @property
    def total(self) -> int:
        return len(self.feedback)

    @property
    def score(self) -> float:
        """From 0 to 1."""
        return self.right / self.total

    def __repr__(self) -> str:
        wrong = [f"✗ {item.message}" for item in self.feedback if not item.right]
        return "\n".join([f"{self.right} of {self.total} right", *wrong])


class MarkScheme:
    """Reads every answer off the recorded search, so that there is no second alpha-beta."""

    def __init__(self, solution: Search) -> None:
        self._tree = solution.position
        self._settings = solution.settings
        self.visited: dict[NodePath, Node] = {node.path: node for node in solution.walk()}
        self.paths: list[NodePath] = [()]
        """Every node of the tree, level by level."""
        for path in self.paths:
            self.paths.extend((*path, move) for move in self._tree.play(*path).moves)
        label = commentary(self._tree).lettering()
        assert label is not None
        nodes = (self._tree.play(*path) for path in self.paths)
        self.letters: dict[NodePath, str] = {node.path: label(node) for node in nodes if node.moves}

    def mark(self, values: Mapping[Any, object], cuts: Iterable[Any]) -> Marking:
        given = {self._path_of(node): value for node, value in values.items()}
        cut = {self._path_of(node) for node in cuts}
        if () in cut:
            raise ValueError("the root has no branch above it to cut")
        return Marking(tuple(self._feedback(self.visited[()], given, cut, under_cut=False)))

    def reasons_for_cuts(self) -> list[str]:
        nodes = sorted(self.visited.values(), key=lambda node: (*node.path, len(self.paths)))
        return [f"{self._reason_to_stop(node)}." for node in nodes if node.pruned]

    def branch_name(self, path: NodePath) -> str:
        below = self.letters.get(path) or f"leaf {number_text(self._tree.play(*path).branches)}"
        return f"{self.letters[path[:-1]]} to {below}"

    def _path_of(self, node: Any) -> NodePath:
        by_letter = {letter: path for path, letter in self.letters.items()}
        path = by_letter.get(node.upper()) if isinstance(node, str) else node
        if not isinstance(path, tuple | list) or tuple(path) not in self.paths:
            raise ValueError(
                f"{reprlib.repr(node)} is not a node: use a letter or a path such as (0, 1)"
            )
        return tuple(path)

    def _feedback(
        self, node: Node, given: Mapping[NodePath, object], cut: set[NodePath], under_cut: bool
    ) -> Iterator[Feedback]:
        """`under_cut`: the student wrongly cut a branch above, so gets nothing from here down."""
        if node.path not in self.letters:
            return
        for child in node.children:
            if child.path in cut and not under_cut:
                why = self._reason_to_go_on(node, child)
                message = f"{self.branch_name(child.path)} is not pruned: {why}."
                yield Feedback(child.path, "branch", False, message)
            yield from self._feedback(child, given, cut, under_cut or child.path in cut)
        for path in ((*node.path, move) for move in node.pruned):
            message = f"{self.branch_name(path)} is pruned. {self._reason_to_stop(node)}."
            yield Feedback(path, "branch", path in cut and not under_cut, message)
        fault = "It is under a branch that you cut." if under_cut else _fault(given, node)
        yield Feedback(node.path, "value", not fault, f"{self._working(node)} {fault}".strip())

    def _working(self, node: Node) -> str:
        values = [child.value for child in node.children]
        best = max(values) if node.is_max else min(values)
        source = f"the {'largest' if node.is_max else 'smallest'} of "
        source += ", ".join(map(number_text, values))
        if len(values) == 1:
            source = "the only value that it read"
        if best != node.value:
            edge = "α" if node.value == node.alpha else "β"
            source = f"because fail-hard holds {number_text(best)} to {edge}"
        meaning = {"upper": "at most", "lower": "at least"}.get(node.bound)
        bound = f" Its true value is {meaning} that." if meaning else ""
        return f"{self.letters[node.path]} returns {number_text(node.value)}, {source}.{bound}"

    def _window(self, node: Node, read: int) -> tuple[float, float]:
        best = (max if node.is_max else min)(child.value for child in node.children[:read])
        return narrowed_window(node.alpha, node.beta, best, node.is_max)

    def _reason_to_stop(self, node: Node) -> str:
        alpha, beta = map(number_text, self._window(node, len(node.children)))
        letter = self.letters[node.path]
        if node.is_max:
            story = f"MAX can get {alpha} at {letter}, and MIN can already hold it to {beta}"
        else:
            story = f"MIN can hold MAX to {beta} at {letter}, and MAX is already sure of {alpha}"
        return f"{story}, so α {'≥' if self._settings.prune_on_equal else '>'} β"

    def _reason_to_go_on(self, node: Node, child: Node) -> str:
        if child.move == 0:
            return "a node that is entered always searches its first branch"
        alpha, beta = self._window(node, child.move)
        window = f"by then α = {number_text(alpha)} and β = {number_text(beta)}"
        return (
            f"{window}, and this course cuts only when α > β"
            if alpha == beta
            else (f"{window}, so α is still below β")
        )


def _fault(given: Mapping[NodePath, object], node: Node) -> str:
    """What is wrong with the student's value for a node, if anything."""
    written = given.get(node.path)
    answer = "" if written is None else str(written).strip()
    if not answer:
        return "You left it blank."
    found = _ANSWER.fullmatch(answer.replace("−", "-").replace("–", "-"))
    if found is None:
        return f"{reprlib.repr(answer)} is not a number."
    if float(found[2]) != node.value:
        return f"You wrote {answer}."
    if node.bound != "exact" and _CLAIMS.get(found[1], node.bound) != node.bound:
        return f"You wrote {answer}, with the bound the wrong way round."
    return ""
