"""What a cell says when it is pointed at."""

from typing import TYPE_CHECKING

from ninefold.analysis import wording
from ninefold.analysis.sending import arrows, journey
from ninefold.analysis.symmetry import BoardGame
from ninefold.pictures.diagram import Arrow
from ninefold.rules import Ultimate

if TYPE_CHECKING:
    from ninefold.analysis.heat import Heatmap

_MOST_TERMS = 8


def note(heat: "Heatmap", position: BoardGame, move: int) -> list[str]:
    """A heading, the expected line, the forcing rule's part and the evaluation's terms."""
    score, line, side = heat.scores[move], heat.lines[move], position.turn
    certainty = "estimated" if score.result is None else "proven"
    lines = [f"{position.name(move)}: {wording.phrase(score)} for {side}, {certainty}"]
    ended = position.play(*line).outcome is not None
    drawn = f" (drawn after {len(line)})" if score.result == "draw" and ended else ""
    lines.append(f"Expected: {wording.line_text(position, line)}{drawn}")
    if isinstance(position, Ultimate):
        lines += journey(position, line)
    if heat._forcing is not None:
        lines += heat._forcing[move]._sum()
    if score.result is None and not ended and heat.source == "search":
        terms = sorted(heat.terms(move).items(), key=lambda term: -abs(term[1]))
        shown = [f"{wording.signed(value)} {name}" for name, value in terms if value]
        if len(shown) > _MOST_TERMS:
            rest = sum(value for _, value in terms[_MOST_TERMS:])
            shown[_MOST_TERMS:] = [f"{wording.signed(rest)} other terms"]
        lines.append(f"Where that line ends: {', '.join(shown) or 'every term is 0'}")
    return lines


def note_arrows(heat: "Heatmap", move: int) -> tuple[Arrow, ...]:
    position = heat.position
    return arrows(position, heat.lines[move]) if isinstance(position, Ultimate) else ()
