"""What each node is called, in pictures, sentences, questions and the call stack alike.

A hand-written tree letters its own nodes: A, B, C, with leaves B1, B2. Any other tree that is
shown whole is lettered here. In a large tree only the current path is unfolded, so the ply and
the move are enough: "3. a2".
"""

from bisect import bisect_left
from collections import Counter
from typing import Any
from weakref import WeakKeyDictionary

from ninefold.core.position import Position
from ninefold.core.rulebook import commentary, rulebook
from ninefold.core.words import letters
from ninefold.search.depth_first import DepthFirstRecording
from ninefold.search.families import reached_by
from ninefold.search.node import Node
from ninefold.search.recording import Recording
from ninefold.search.result import Search

_SMALL_TREE = 130
"""A tree with no more nodes than this, skipped ones included, is shown whole."""
_LABELS_KEPT = 2000
_ALPHABET = "ABCDEFGHJKLMNPQRSTUVYZ"
"""Without X and O, which are sides, W, which is a win, or I, which is a word."""


class Labels:
    """It keeps no node, or the search would never be freed."""

    def __init__(self, search: Search) -> None:
        self.is_small = _is_small(search)
        self.own = commentary(search.position).lettering()
        """The label of any position, if the game has labels of its own."""
        self.is_lettered = self.is_small or self.own is not None
        self._letters = _lettered(search) if self.is_small and self.own is None else {}
        self._recent: dict[int, str] = {}
        self._may_repeat = not isinstance(search.recording, DepthFirstRecording)
        self._visits = _visits(search.recording) if self._may_repeat and self.own else []

    def after(self, parent: Node, move: Any) -> str:
        """The label of the node that a move leads to, whether it was searched or skipped."""
        if self.own is not None:
            return self.own(parent.position.play(move))
        if not self.is_small:
            return _numbered(parent.depth + 1, parent, move)
        known = self._letters.get(parent.index, ())
        found = (letter for each, letter in known if each is move or each == move)
        return next(found, "")

    def of(self, node: Node) -> str:
        if node.parent is None:
            return self.own(node.position) if self.own else "A" if self.is_small else "root"
        recent = self._recent
        if node.index not in recent:
            if len(recent) > _LABELS_KEPT:
                recent = self._recent = {}
            recent[node.index] = self.after(node.parent, node.move) + self._repeat(node)
        return recent[node.index]

    def in_words(self, parent: Node, move: Any, label: str) -> str:
        """A letter that stands for a move on a board comes with that move: "a2 (C)"."""
        if self.own is not None or not self.is_small:
            return label
        words = commentary(parent.position).spoken(move)
        return f"{words} ({label})" if label else words

    def _repeat(self, node: Node) -> str:
        """A search that plays a move again makes a second node, such as "1. a2 #2"."""
        if not self._may_repeat or node.parent is None:
            return ""
        if self._visits:
            visit = self._visits[node.index]
        else:
            twins = reached_by(node.search.recording, node.parent.index, node.move)
            visit = bisect_left(twins, node.index) + 1
        return f" #{visit}" if visit > 1 else ""


_KEPT: WeakKeyDictionary[Search, Labels] = WeakKeyDictionary()


def labels(search: Search) -> Labels:
    return _KEPT.get(search) or _KEPT.setdefault(search, Labels(search))


def spoken(parent: Node, move: Any) -> str:
    """A move within a sentence, with the label of the node that it leads to."""
    known = labels(parent.search)
    return known.in_words(parent, move, known.after(parent, move))


def named(node: Node) -> str:
    """`spoken`, for a node that was visited. It tells apart two visits by the same move."""
    known = labels(node.search)
    assert node.parent is not None
    return known.in_words(node.parent, node.move, known.of(node))


def best_line(search: Search) -> list[str]:
    """The expected moves. After a table hit they are another line's, perhaps at other plies."""
    is_lettered = labels(search).is_lettered
    return [
        named(node) if is_lettered else _numbered(ply, node.lineage[-2], node.move)
        for ply, node in enumerate(search.best_nodes(), start=1)
    ]


def here(node: Node) -> str:
    """Where the search is, such as "at C". "At 3. a2" would run into the values round it."""
    known = labels(node.search)
    return f"at {known.of(node)}" if known.is_lettered else "here"


def _numbered(ply: int, parent: Node, move: Any) -> str:
    return f"{ply}. {commentary(parent.position).spoken(move)}"


def _visits(record: Recording) -> list[int]:
    """For each node, how often the search has gone along its path, this time included."""
    firsts: dict[tuple[int, Any], int] = {}
    paths, visits, seen = [0], [1], Counter[int]()
    for node in range(1, len(record.moves)):
        paths.append(firsts.setdefault((paths[record.parents[node]], record.moves[node]), node))
        seen[paths[node]] += 1
        visits.append(seen[paths[node]])
    return visits


def _is_small(search: Search) -> bool:
    if rulebook(search.position).is_abstract:
        return _count_nodes(search.position, _SMALL_TREE, _SMALL_TREE) <= _SMALL_TREE
    if search.nodes > _SMALL_TREE:
        return False
    return sum(1 + len(node.pruned) for node in search.walk()) <= _SMALL_TREE // 4


def _lettered(search: Search) -> dict[int, list[tuple[Any, str]]]:
    """For each node, its moves and their letters, level by level in the game's own order.

    Where the game's tree is small too, what the search never saw uses up letters all the same,
    so that two searches side by side give one node one letter.
    """
    depth = len(search.counts) - 1
    is_whole = _count_nodes(search.position, _SMALL_TREE, depth) <= _SMALL_TREE
    found: dict[int, list[tuple[Any, str]]] = {}
    row: list[tuple[Position, Node | None]] = [(search.position, search.root)]
    used = 0
    for level in range(depth + 1):
        above, row, letters_all = row, [], is_whole and level < depth
        for position, node in above:
            children = node.children if node else ()
            shown = [*(child.move for child in children), *(node.pruned if node else ())]
            moves = [move for move in _moves(position) if letters_all or move in shown]
            for move in [*moves, *(move for move in shown if move not in moves)]:
                used += 1
                if node is not None:
                    found.setdefault(node.index, []).append((move, letters(used, _ALPHABET)))
                twins = [child for child in children if child.move == move]
                row += [(twin.position, twin) for twin in twins]
                if letters_all and not twins:
                    row.append((position.play(move), None))
    return found


def _moves(position: Position) -> tuple[Any, ...]:
    return tuple(position.moves) if position.outcome is None else ()


def _count_nodes(position: Position, enough: int, depth: int) -> int:
    count = 1
    for move in _moves(position) if depth else ():
        if count > enough:
            break
        count += _count_nodes(position.play(move), enough - count, depth - 1)
    return count
