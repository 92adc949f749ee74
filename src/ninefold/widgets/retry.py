"""A review on its own, under which "Try again from here" opens a game against the computer."""

from collections.abc import Callable
from typing import Any

from ninefold.analysis.review import Review
from ninefold.core.position import opponent
from ninefold.players.computer import Computer
from ninefold.players.turns import Seats
from ninefold.widgets.play.widget import Play
from ninefold.widgets.review import ReviewView


class ReviewWithRetry(ReviewView):
    def __init__(
        self,
        shown: Review,
        view: str = "3d",
        on_retry: Callable[[int], object] | None = None,
        **traits: Any,
    ) -> None:
        super().__init__(shown, on_retry or self._open_game, view, **traits)

    def _open_game(self, played: int) -> None:
        game = self._game(played)
        game.players = {"X": "", "O": ""}
        mine = self.review.sides.mark(game.position.turn)
        seats: Seats = {mine: None, opponent(mine): Computer()}
        self._show_child("retry", Play(game, seats, self.board.view))

    def _do_close_retry(self) -> None:
        self._show_child("retry", None)
