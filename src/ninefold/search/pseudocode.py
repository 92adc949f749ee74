"""The listing shown beside a search, written for that search's conventions."""

from typing import NamedTuple

from ninefold.search.settings import Settings
from ninefold.search.steps import Step


class Line(NamedTuple):
    tag: str
    """What the line does; `lit_tags` picks lines by it."""
    text: str


def listing(settings: Settings, negamax: bool, turns_alternate: bool = True) -> list[Line]:
    if settings.algorithm == "observed":
        return []
    name = "negamax" if negamax else settings.algorithm
    window = ", α, β" if settings.prunes else ""
    ends = "game over" if settings.depth is None else "game over or deep enough"
    lines = [
        Line("enter", f"{name}(position{window}):"),
        Line("leaf", f"  if {ends}:"),
        Line("leaf", f"    return its score for {'the mover' if negamax else 'MAX'}"),
    ]
    if settings.table:
        lines.append(Line("table", "  if the table settles it: return that"))
    if negamax:
        call = f"−negamax(child{', −β, −α' if settings.prunes else ''})"
        same_side = "" if turns_alternate else f"negamax(child{window})"
        lines += _loop(settings, "max", "  ", call, same_side)
    else:
        call = f"{name}(child{window})"
        lines += [Line("max enter", "  if MAX is to move:"), *_loop(settings, "max", "    ", call)]
        lines += [Line("min enter", "  else:"), *_loop(settings, "min", "    ", call)]
    if not settings.fail_soft:
        lines.append(Line("return", "  best = clamp(best, window given)"))
    if settings.table:
        lines.append(Line("return", "  store best in the table"))
    return [*lines, Line("return", "  return best")]


def _loop(settings: Settings, side: str, indent: str, call: str, same_side: str = "") -> list[Line]:
    end = "α" if side == "max" else "β"
    body = [
        ("enter", f"best = {'−∞' if side == 'max' else '∞'}"),
        ("enter", "for each child:"),
    ]
    if same_side:
        body.append(("update", f"  if same mover: v = {same_side}"))
    body.append(("update", f"  {'else: ' if same_side else ''}v = {call}"))
    body.append(("update", f"  best = {side}(best, v)"))
    if settings.prunes:
        body.append(("update", f"  {end} = {side}({end}, best)"))
        body.append(("cutoff", f"  if α {'≥' if settings.prune_on_equal else '>'} β: break"))
    return [Line(f"{side} {tag}", indent + text) for tag, text in body]


def lit_tags(step: Step, negamax: bool) -> set[str]:
    """The tags of the lines that a step runs."""
    side = "max" if negamax or step.node.is_max else "min"
    return {step.kind, f"{side} {step.kind}"}
