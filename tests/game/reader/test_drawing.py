"""Boards as people draw them."""

import random
import re

import pytest

import ninefold as nf

SMALL = nf.Classic().play(0, 1, 8)


@pytest.mark.parametrize("empty", ".-_")
@pytest.mark.parametrize(
    "drawn",
    [
        "XO??????X",
        "xo?/???/??x",
        "XO? ??? ??X",
        "X,O,?,?,?,?,?,?,X",
        "XO?\n???\n??X",
        "X O ?\n? ? ?\n? ? X",
        "X,O,?\n?,?,?\n?,?,X",
        "X\tO\t?\n?\t?\t?\n?\t?\tX",
        "X|O|?\n?|?|?\n?|?|X",
        "X|O|?\n-+-+-\n?|?|?\n-+-+-\n?|?|X",
        "X|O|?\n-----\n?|?|?\n-----\n?|?|X",
        "XO?\n---\n???\n---\n??X",
        " X | O | ?\n---|---|---\n ? | ? | ?\n---|---|---\n ? | ? | X",
        "+---+---+---+\n| X | O | ? |\n+---+---+---+\n| ? | ? | ? |\n| ? | ? | X |\n+---+---+---+",
        "-------\n|X|O|?|\n-------\n|?|?|?|\n-------\n|?|?|X|\n-------",
        "┌───┬───┬───┐\n│ X │ O │ ? │\n├───┼───┼───┤\n│ ? │ ? │ ? │\n│ ? │ ? │ X │\n└───┴───┴───┘",
        "| X | O | ? |\n|:-:|:-:|:-:|\n| ? | ? | ? |\n| ? | ? | X |",
        "  a b c\n3 X O ?\n2 ? ? ?\n1 ? ? X",
        "  1 2 3\n1 X O ?\n2 ? ? ?\n3 ? ? X",
        "3 | X O ? | 3\n2 | ? ? ? | 2\n1 | ? ? X | 1\n    A B C",
        "[['X', 'O', '?'], ['?', '?', '?'], ['?', '?', 'X']]",
        "[['X', 'O', '?'],\n ['?', '?', '?'],\n ['?', '?', 'X']]",
        "× ○ ?\n? ? ?\n? ? ×\nO to play.",
    ],
)
def test_three_by_three(drawn, empty):
    assert nf.parse(drawn.replace("?", empty)) == SMALL


@pytest.mark.parametrize(
    "drawn",
    [
        " X | O |   \n---+---+---\n   |   |   \n---+---+---\n   |   | X ",
        "X | O |\n---------\n  |   |\n---------\n  |   | X",
        "| X | O |   |\n|   |   |   |\n|   |   | X |",
        "X,O,\n,,\n,,X",
        "X;O;\n;;\n;;X",
        "X\tO\t\n\t\t\n\t\tX",
        "['X', 'O', ' ', ' ', ' ', ' ', ' ', ' ', 'X']",
        "[['X', 'O', ''], ['', '', ''], ['', '', 'X']]",
    ],
)
def test_cells_left_blank_between_dividers(drawn):
    assert nf.parse(drawn) == SMALL


@pytest.mark.parametrize(
    "drawn", [".........", "---\n---\n---", "_ _ _\n_ _ _\n_ _ _", "---------"]
)
def test_an_empty_board(drawn):
    assert nf.parse(drawn) == nf.Classic()


def test_a_larger_board_says_how_many_win():
    assert nf.parse("X.../..../..../....") == nf.Classic(4).play(0)
    assert nf.parse("X.../..../..../....\n3 in a row") == nf.Classic(4, 3).play(0)


def rows_of(position, empty):
    return [row.replace(".", empty) for row in position.text.split()[1].split("/")]


@pytest.mark.parametrize("empty", ".-_")
@pytest.mark.parametrize("rule", [None, "---+---+---", "-----------", "---|---|---"])
def test_ultimate_with_and_without_grid_lines(empty, rule):
    position = nf.Ultimate().play("e5", "d6", "a9", "b8", "f4")
    rows = rows_of(position, empty)
    if rule:
        rows = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in rows]
        rows = [*rows[:3], rule, *rows[3:6], rule, *rows[6:]]
    assert nf.parse("\n".join(rows)) == position


def test_the_forced_board_is_deduced_or_asked_for_but_never_guessed():
    chance, deduced, refusals = random.Random(3), 0, []
    for _ in range(8):
        position = nf.Ultimate()
        while position.moves:
            position = position.play(chance.choice(position.moves))
            try:
                assert nf.parse("\n".join(rows_of(position, "."))) == position
                deduced += 1
            except nf.ParseError as error:
                refusals.append(str(error))
    assert deduced > len(refusals) > 0
    assert all(re.match("line 1: the marks do not show which board", why) for why in refusals)
