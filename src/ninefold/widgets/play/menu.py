"""The menu's choices, and the game and players that they stand for."""

from dataclasses import dataclass, replace
from typing import Self

from ninefold.game import Game
from ninefold.game.computer import Computer
from ninefold.game.levels import LEVELS
from ninefold.game.table import Seats, player_name
from ninefold.rules import Classic, Position, Ultimate, opponent


@dataclass(frozen=True)
class Menu:
    game: str = "ultimate"
    tiebreak: str = "count"
    drawn_board: str = "dead"
    size: int = 3
    in_a_row: int = 3
    opponent: str = "computer"
    """"computer", "person", or "watch" for computer against computer."""
    side: str = "X"
    level: int = 3
    o_level: int = 3
    """O's strength when watching; `level` is then X's."""

    def position(self) -> Position:
        if self.game == "ultimate":
            return Ultimate(self.tiebreak, self.drawn_board)
        return Classic(self.size, min(self.size, self.in_a_row))

    def seats(self) -> Seats:
        if self.opponent == "watch":
            return {"X": Computer(self.level), "O": Computer(self.o_level)}
        rival = Computer(self.level) if self.opponent == "computer" else None
        return {self.side: None, opponent(self.side): rival}

    def matching(self, position: Position, seats: Seats) -> Self:
        """These choices, changed to describe a game that was set up some other way."""
        menu = self
        if isinstance(position, Ultimate):
            rules = position.tiebreak, position.drawn_board
            menu = replace(menu, game="ultimate", tiebreak=rules[0], drawn_board=rules[1])
        elif isinstance(position, Classic):
            menu = replace(menu, game="classic", size=position.size, in_a_row=position.in_a_row)
        people = [side for side in "XO" if seats[side] is None]
        levels = [player.level for side in "XO" if isinstance(player := seats[side], Computer)]
        return replace(
            menu,
            opponent=("watch", "computer", "person")[len(people)],
            side=people[0] if people else "X",
            level=levels[0] if levels else menu.level,
            o_level=levels[-1] if levels else menu.o_level,
        )


def seat_names(seats: Seats) -> dict[str, str]:
    alone = list(seats.values()).count(None) == 1
    return {
        side: player_name(player) if player is not None else "You" if alone else f"Player {side}"
        for side, player in seats.items()
    }


def seats_named_in(game: Game) -> Seats:
    """The computers that a record names; anyone else is a person."""
    computers = {(computer := Computer(level.number)).name: computer for level in LEVELS}
    return {side: computers.get(name) for side, name in game.players.items()}
