"""The words for the forcing rule. A small board is named for where it lies on the screen."""

import math
from functools import cache
from typing import Any

from ninefold.core.diagram import Arrow
from ninefold.core.position import wins_at_once
from ninefold.core.score import Score
from ninefold.rules.grid import GridCommentary
from ninefold.rules.ultimate.position import BOARD_NAMES, Ultimate, gives_free_move, takes_board


@cache
def board_names(turns: int) -> tuple[str, ...]:
    """Each board's name once the whole has made so many quarter turns clockwise."""
    places = [divmod(board, 3) for board in range(9)]
    for _ in range(turns % 4):
        places = [(column, 2 - row) for row, column in places]
    return tuple(BOARD_NAMES[3 * row + column] for row, column in places)


def place(board: int, turns: int = 0) -> str:
    return f"the {board_names(turns)[board]} board"


class UltimateCommentary(GridCommentary):
    position: Ultimate
    route_columns = ("sends to", "reply", "back to")

    def caption(self) -> str:
        if self.position.outcome is not None:
            return super().caption()
        forced = self.position.forced
        where = "any open board" if forced is None else self._place(forced)
        return f"{self.position.turn} to move in {where}"

    def effect(self, move: int, after: Any) -> str:
        won = after.boards[move // 9] == self.position.turn
        words = f", which wins {self._place(move // 9)} and" if won else ", which"
        why = f", as {self._place(move % 9)} is closed" if after.forced is None else ""
        return f"{words} {self._sending(after)}{why}"

    def consequence(self) -> str:
        return self._sending(self.position)

    def capture(self) -> str:
        last = self.position.last_move
        if last is None or (state := self.position.boards[last // 9]) == ".":
            return ""
        return f" and {'drew' if state == 'D' else 'won'} {self._place(last // 9)}"

    def refusal(self, cell: int) -> str:
        position = self.position
        if position.outcome is not None or cell in position._moves:
            return super().refusal(cell)
        return position._why_illegal(cell, board_names(self.turns))

    def journey(self, line: tuple[int, ...]) -> list[str]:
        after = self.position.play(line[0])
        sentences = [f"{'⚠ ' * gives_free_move(after)}It {self._sending(after)}"]
        if len(line) > 1:
            back = self._sending(after.play(line[1]))
            sentences.append(f"The best reply, {after.name(line[1])}, {back}")
        return sentences

    def route(self, line: tuple[int, ...]) -> tuple[str, ...]:
        after = self.position.play(line[0])
        if len(line) == 1:
            return self._destination(after), "", ""
        return self._destination(after), after.name(line[1]), self._destination(after.play(line[1]))

    def arrows(self, line: tuple[int, ...]) -> tuple[Arrow, ...]:
        """From the move to a board, then from the reply to a board."""
        drawn, position, layout = [], self.position, self.position.layout
        for order, move in enumerate(line[:2]):
            side, position = position.turn, position.play(move)
            if position.outcome is None:
                words = [f"reply {position.name(move)}"] * order
                words += ["free move"] * gives_free_move(position)
                start, end = layout.centres[move], layout.board_centres[move % 9]
                # A label would hide a short arrow.
                label = ": ".join(words) if math.dist(start, end) > 2.5 else ""
                drawn.append(Arrow(start, end, side, label))
        return tuple(drawn)

    def merit(self, line: tuple[int, ...], worse: tuple[int, ...]) -> str:
        move = line[0]
        won = f"wins {self._place(move // 9)} and " if takes_board(self.position, move) else ""
        return won + self._sending(self.position.play(move))

    def fault(
        self, line: tuple[int, ...], better: tuple[int, ...], score: Score, best: Score
    ) -> str:
        position = self.position
        after = position.play(line[0])
        words = self._sending(after)
        if takes_board(position, line[0]):
            words = f"wins {self._place(line[0] // 9)} but {words}"
        if len(line) == 1:
            return words
        reply, joint = after.name(line[1]), "and" if after.forced is None else "where"
        if wins_at_once(after, line[1]):
            return f"{words}, {joint} {reply} wins the game"
        if takes_board(after, line[1]):
            taken = self._place(line[1] // 9) if after.forced is None else "that board"
            return f"{words}, {joint} {reply} wins {taken}"
        ends = position.play(*line).boards, position.play(*better).boards
        for board, (here, otherwise) in enumerate(zip(*ends, strict=True)):
            if here == after.turn != otherwise:
                return f"{words}, {joint} {reply} leads to {here} winning {self._place(board)}"
        return f"{words}, {joint} {reply} {self._sending(after.play(line[1]))}"

    def _place(self, board: int) -> str:
        return place(board, self.turns)

    def _sending(self, after: Ultimate) -> str:
        if after.outcome is not None:
            return "ends the game"
        if after.forced is None:
            return f"gives {after.turn} a free move"
        return f"sends {after.turn} to {self._place(after.forced)}"

    def _destination(self, after: Ultimate) -> str:
        if after.outcome is not None:
            return "game over"
        return "free move" if after.forced is None else board_names(self.turns)[after.forced]
