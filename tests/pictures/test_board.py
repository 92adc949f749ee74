import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import ninefold as nf
from ninefold.core.diagram import Arrow, Overlay, Paint
from ninefold.core.rulebook import rulebook
from ninefold.pictures.board import board_svg
from ninefold.pictures.svg import PALETTE
from tests.reference import rules_case


def of_class(svg, name):
    return [e for e in ElementTree.fromstring(svg).iter() if name in e.get("class", "").split()]


def test_a_finished_game_shows_marks_boards_and_the_line():
    moves = rules_case("line of boards")["moves"].split()
    svg = nf.Ultimate().play(*moves)._repr_svg_()
    counts = [len(of_class(svg, name)) for name in ("piece", "big", "last", "playable")]
    assert counts == [len(moves), 4, 1, 0]
    assert {(line.get("y1"), line.get("y2")) for line in of_class(svg, "winning")} == {("0", "0")}


def test_the_forced_board_is_lit_where_it_lies():
    (plate,) = of_class(nf.Ultimate().play("f6")._repr_svg_(), "playable")
    assert float(plate.get("x")) > 0 > float(plate.get("y")) + float(plate.get("height"))


def test_imagined_marks_are_numbered():
    svg = board_svg(replace(rulebook(nf.Classic().play(0, 4, 8)).diagram(), imagined=(4, 8)))
    assert len(of_class(svg, "imagined")) == 2
    assert [number.text for number in of_class(svg, "order")] == ["1", "2"]


def test_labels_stay_text():
    label = '<a b="c">&'
    overlay = Overlay(
        {0: Paint("#123456", label=label)}, arrows=(Arrow((0, 0), (0, 0), label=label),)
    )
    texts = ElementTree.fromstring(
        board_svg(rulebook(nf.Classic()).diagram().painted(overlay))
    ).itertext()
    assert list(texts).count(label) == 2


def test_pictures_and_widgets_share_one_light_theme():
    css = (Path(__file__).parents[2] / "js/shared/theme.css").read_text()
    light = dict(re.findall(r"--([\w-]+): (#\w+);", css.split("data-theme")[0]))
    assert PALETTE.items() <= light.items()
