"""The forcing rule in numbers: what a move gains by its mark and costs by where it sends.

Three searches of one depth differ only in the first ply:

    standing   no mark is placed, and the mover picks the opponent's board
    unforced   the mark is placed, and the mover picks the opponent's board
    score      the mark is placed, and the rule picks the board

The gain is `unforced - standing` and the cost is `unforced - score`.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from ninefold.analysis import wording
from ninefold.analysis.supposing import open_boards, passed, sent_to
from ninefold.pictures.board import board_svg
from ninefold.pictures.diagram import Arrow, Overlay, Paint
from ninefold.rules import BOARD_NAMES, Ultimate, opponent
from ninefold.search import Score, score_moves
from ninefold.search.judge import Evaluator, Judge
from ninefold.search.notes import Tally
from ninefold.search.scoring import is_proven_draw, searcher_for


@dataclass(frozen=True)
class _Choosing:
    """A position whose mover's one choice is where to send the opponent. It takes a ply."""

    after: Ultimate
    moves: tuple[int | None, ...]
    outcome = None

    @property
    def turn(self) -> str:
        return opponent(self.after.turn)

    def play(self, board: int | None) -> Ultimate:
        return sent_to(self.after, board)


@dataclass(frozen=True, repr=False)
class Breakdown:
    """One move, for its mover: `score.value == standing.value + gain - cost`."""

    position: Ultimate
    line: tuple[int, ...]
    """The move, then the expected replies."""
    score: Score
    standing: Score
    """The score with no mark placed and the opponent sent to the board that suits the mover."""
    unforced: Score
    """The score with the mark placed and the opponent sent to the board that suits the mover."""

    @property
    def move(self) -> int:
        return self.line[0]

    @property
    def gain(self) -> float:
        """What the mark is worth where it lands."""
        return self.unforced.value - self.standing.value

    @property
    def cost(self) -> float:
        """What is lost because the rule, not the mover, picks the board. Never below zero."""
        return self.unforced.value - self.score.value

    @property
    def sends_to(self) -> int | None:
        """The board of the reply; None for a free move, or when the game ends."""
        return self.position.play(self.move).forced

    @property
    def gives_free_move(self) -> bool:
        return _is_free(self.position.play(self.move))

    @property
    def reply(self) -> int | None:
        """The best reply; None when the game ends or the search stops short of it."""
        return self.line[1] if len(self.line) > 1 else None

    @property
    def sent_back_to(self) -> int | None:
        """Where the best reply sends the mover; None for a free move, or with no reply."""
        return None if self.reply is None else self.position.play(*self.line[:2]).forced

    def _split(self) -> tuple[str, str]:
        """The gain and the cost, in a few characters each."""
        return (
            wording.change_label(self.standing, self.unforced) or wording.signed(self.gain),
            wording.change_label(self.unforced, self.score) or wording.short(self.cost),
        )

    def _row(self) -> tuple[str, ...]:
        start = self.position.name(self.move), wording.label(self.score)
        return *start, *self._split(), *route(self.position, self.line)

    def _sum(self) -> list[str]:
        """The three parts, in words where a proven result makes points hard to read."""
        scores = self.standing, self.unforced, self.score
        if not any(map(wording.is_decisive, scores)):
            standing, gain = wording.signed(self.standing.value), wording.signed(self.gain)
            cost, total = wording.short(self.cost), wording.signed(self.score.value)
            return [f"Standing {standing}, gain {gain}, cost {cost}: {total} in all"]
        standing, unforced, score = map(wording.phrase, scores)
        return [
            f"If {self.position.turn} could pick the board: {standing} without the mark, "
            f"{unforced} with it",
            f"As the rule picks it: {score}",
        ]

    def __repr__(self) -> str:
        position = self.position
        heading = f"{position.name(self.move)} for {position.turn}: {wording.phrase(self.score)}"
        return "\n".join([heading, *journey(position, self.line), *self._sum()])

    def _repr_svg_(self) -> str:
        paint = Paint(label=wording.label(self.score), proven=self.score.result is not None)
        reply = {} if self.reply is None else {self.reply: Paint(label="reply")}
        overlay = Overlay({self.move: paint, **reply}, arrows=arrows(self.position, self.line))
        return board_svg(self.position.diagram, overlay)


COLUMNS = ("move", "value", "gain", "cost", "sends to", "reply", "back to")


class Forcing(Mapping[int, Breakdown]):
    """Each legal move's `Breakdown`, found by the move's number or name."""

    def __init__(
        self,
        position: Ultimate,
        scores: Mapping[int, Score],
        lines: Mapping[int, tuple[int, ...]],
        depth: int | None,
        evaluate: Evaluator | None,
        stop: Event | None,
    ) -> None:
        self.position, self.depth = position, depth

        passing: Any = _Choosing(passed(position), (*open_boards(position), None))
        found = score_moves(passing, depth, evaluate, stop)
        self.sent: dict[int | None, Score] = {board: each.score for board, each in found.items()}
        """The mover's score if, with no mark placed, the opponent is sent to each open board.
        The key None stands for a free move."""
        self.standing = max(self.sent.values(), key=lambda score: score.value)
        """The best of those."""
        self._moves: dict[int, Breakdown] = {}
        for move, score in scores.items():
            after = position.play(move)
            judge = Judge(position, depth, evaluate)
            unforced = judge.settle(partial(_best_sending, after, score, judge, stop))
            self._moves[move] = Breakdown(position, lines[move], score, self.standing, unforced)

    @property
    def board_costs(self) -> dict[int, float]:
        """The cost of sending the opponent to each board now. A closed one gives a free move."""
        return {board: self.standing.value - self._sent(board).value for board in range(9)}

    @property
    def free_move_cost(self) -> float:
        """The cost of giving the opponent a free move now."""
        return self.standing.value - self.sent[None].value

    def _sent(self, board: int) -> Score:
        return self.sent.get(board, self.sent[None])

    def __getitem__(self, move: int | str) -> Breakdown:
        return self._moves[_key_of(self.position, move)]

    def __iter__(self) -> Iterator[int]:
        return iter(self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def __repr__(self) -> str:
        reach = "to the end" if self.depth is None else f"depth {self.depth}"
        ranked = sorted(self.values(), key=lambda each: -each.score.value)
        return (
            f"For {self.position.turn} (taught search, {reach}): value = standing + gain − cost, "
            f"standing {wording.label(self.standing)}\n"
        ) + wording.table([COLUMNS, *(each._row() for each in ranked)], right=(1, 2, 3))


def _best_sending(after: Ultimate, actual: Score, judge: Judge, stop: Event | None) -> Score:
    """The mover's score with the pick of the boards. Only a board that beats `actual` matters."""
    searcher = searcher_for(after, judge, Tally(judge.max_side, None, stop))
    best = actual
    for board in () if after.outcome else open_boards(after):
        if board != after.forced:
            elsewhere = sent_to(after, board)
            if (value := searcher.value(elsewhere, 1, alpha=best.value)) > best.value:
                drawn = value == 0 and is_proven_draw(elsewhere, 1, judge, bool(judge.depth), stop)
                best = judge.scale.score(value, drawn)
    return best


def _key_of(position: Ultimate, move: int | str) -> int:
    """A move's number, or the KeyError that a mapping owes for what is no legal move."""
    try:
        position.play(move)
    except ValueError as error:
        raise KeyError(str(error)) from None
    return position.number(move)


def journey(position: Ultimate, line: tuple[int, ...]) -> list[str]:
    """Where a move sends the reply, and where the best reply sends the mover back."""
    after = position.play(line[0])
    sentence = wording.sending(after)
    sentences = [f"⚠ It {sentence}" if _is_free(after) else f"It {sentence}"]
    if len(line) > 1:
        back = wording.sending(after.play(line[1]))
        sentences.append(f"The best reply, {after.name(line[1])}, {back}")
    return sentences


def route(position: Ultimate, line: tuple[int, ...]) -> tuple[str, str, str]:
    """The same for a table: the board sent to, the best reply, and the board sent back to."""
    sends_to = _destination(position.play(line[0]))
    if len(line) == 1:
        return sends_to, "", ""
    return sends_to, position.name(line[1]), _destination(position.play(*line[:2]))


def arrows(position: Ultimate, line: tuple[int, ...]) -> tuple[Arrow, ...]:
    """The same as arrows: from the move to a board, then from the reply to a board."""
    drawn, layout = [], position.layout
    for order, move in enumerate(line[:2]):
        side, position = position.turn, position.play(move)
        if position.outcome is None:
            words = [f"reply {position.name(move)}"] * order + ["free move"] * _is_free(position)
            start, end = layout.centres[move], layout.board_centres[move % 9]
            # A label would hide a short arrow.
            label = ": ".join(words) if math.dist(start, end) > 2.5 else ""
            drawn.append(Arrow(start, end, side, label))
    return tuple(drawn)


def _is_free(position: Ultimate) -> bool:
    return position.outcome is None and position.forced is None


def _destination(after: Ultimate) -> str:
    if after.outcome is not None:
        return "game over"
    return "free move" if after.forced is None else BOARD_NAMES[after.forced]
