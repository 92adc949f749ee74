"""What the browser is told about a game. js/play/state.ts has the same shapes."""

from typing import Any

from ninefold.game.table import Table
from ninefold.rules import Ultimate
from ninefold.widgets.board import drawable
from ninefold.widgets.play.menu import seat_names


def game_state(table: Table) -> dict[str, Any]:
    game, decision = table.game, table.last_decision
    position, usual_names = drawable(game.position), seat_names(table.seats)
    boards = position.boards if isinstance(position, Ultimate) else None
    return {
        "seats": {
            side: {
                "name": game.players[side] or usual_names[side],
                "isPerson": table.seats[side] is None,
                "boards": boards and boards.count(side),
            }
            for side in "XO"
        },
        "first": game.start.turn,
        "turn": None if game.outcome else position.turn,
        "line": [position.name(move) for move in (*game.moves, *game.undone)],
        "played": len(game.moves),
        "thinking": table.thinking,
        "paused": table.paused,
        "canUndo": table.undo_target() is not None,
        "canRedo": table.redo_target() is not None,
        "canExplain": decision is not None,
        "note": decision.note if decision else "",
        "result": _result(table),
        "record": game.text,
    }


def _result(table: Table) -> dict[str, Any] | None:
    outcome = table.game.outcome
    if outcome is None:
        return None
    title = "A draw"
    if outcome.winner:
        is_you = seat_names(table.seats)[outcome.winner] == "You"
        title = "You win!" if is_you else f"{outcome.winner} wins"
    reason = f"{outcome.reason[0].upper()}{outcome.reason[1:]}."
    return {"winner": outcome.winner, "title": title, "reason": reason}


def sound_of_last_move(table: Table) -> str:
    """One of "move", "board", "win", "loss" and "draw"."""
    position = drawable(table.game.position)
    if outcome := position.outcome:
        if outcome.winner is None:
            return "draw"
        beat_a_person = table.seats[outcome.winner] is not None and None in table.seats.values()
        return "loss" if beat_a_person else "win"
    won = isinstance(position, Ultimate) and position.boards[table.game.moves[-1] // 9] in "XO"
    return "board" if won else "move"
