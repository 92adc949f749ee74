"""A failure as two boards: the choice that was made, and how the game then goes."""

from collections.abc import Sequence
from dataclasses import replace

from ninefold.classroom.checking.marking import Failure
from ninefold.pictures.diagram import Overlay, Paint
from ninefold.pictures.report import RIGHT, WRONG, captioned_boards, report_card
from ninefold.rules.grid import GridPosition


def failure_svg(failure: Failure) -> str | None:
    position = failure.position
    if not isinstance(position, GridPosition):
        return None
    paints = {move: Paint(RIGHT, label="right") for move in failure.right_moves}
    caption, sequel, line = f"{position.turn} to move", "Best play", failure.refutation
    if failure.move is not None:
        paints[failure.move] = Paint(WRONG, label="wrong")
        caption += f", and it played {position.name(failure.move)}"
        line = (failure.move, *line)
        sequel = f"After {position.name(failure.move)}"
    end = position.play(*line)
    winner = end.outcome and end.outcome.winner
    return captioned_boards(
        (
            replace(position.diagram, last=None),
            Overlay(paints),
            caption,
        ),
        (
            replace(end.diagram, imagined=line, last=None),
            Overlay(),
            f"{sequel}: {f'{winner} wins' if winner else 'a draw'}",
        ),
    )


def report_html(verdict: str, diagnosis: str | None, shown: Sequence[Failure]) -> str:
    if not shown:
        return report_card(True, verdict)
    picture = failure_svg(shown[0])
    return report_card(
        False,
        verdict,
        diagnosis or "",
        picture or "",
        shown[0].message,
        repr(shown[0].position),
    )
