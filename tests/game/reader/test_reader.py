"""What `parse` makes of our own forms, and of the ways people save and type them."""

import codecs
import random

import pytest

import ninefold as nf

STARTS = [
    nf.Ultimate(),
    nf.Ultimate(tiebreak="draw"),
    nf.Ultimate(drawn_board="both"),
    nf.Ultimate(tiebreak="draw", drawn_board="both"),
    nf.Classic(2),
    nf.Classic(),
    nf.Classic(4),
    nf.Classic(4, 3),
    nf.Classic(9, 5),
    nf.Classic(15, 5),
]
OPENED = nf.Ultimate().play("e5", "d6", "a9", "b8")
RECORD = """\
[FormatVersion "1"]
[Game "Ultimate"]
[Rules "tiebreak=count drawn_board=dead"]
[Start "empty"]
[X "Zoë"]
[O ""]
[Result "unfinished"]

1. e5 2. d6
3. a9 4. b8
"""


def random_game(start, seed):
    chance, positions = random.Random(seed), [start]
    while positions[-1].moves:
        positions.append(positions[-1].play(chance.choice(positions[-1].moves)))
    return positions


@pytest.mark.parametrize("start", STARTS, ids=lambda start: start.text[-36:])
def test_text_repr_and_print_are_read_back(start):
    for position in random_game(start, 0) + random_game(start, 1)[-3:]:
        assert nf.parse(position.text) == position
        assert nf.parse(position.text.upper()) == position
        assert nf.parse(repr(position)) == position
        assert nf.parse(str(position)) == position


@pytest.mark.parametrize("branches", [[[3, 12], [-2.5, [1e-9, 4]]], [1, 2, 3], 7])
def test_a_tree_is_read_back_at_any_node(branches):
    for position in random_game(nf.Tree(branches), 5):
        assert nf.parse(position.text) == position


SAVED_AS = {
    "utf-8": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "mark left in a string": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n\t\n"),
    "title": lambda text: "Tuesday's game, round 2\n" + text,
    "title naming a game": lambda text: "Ultimate tic-tac-toe, week 3\n" + text,
    "title naming a cell": lambda text: "Why I like e5\n" + text,
    "title with a course code": lambda text: "CS101 homework (marks=10)\n" + text,
    "numbered title": lambda text: "Position 2\n" + text,
    "underlined title": lambda text: "Game 1\n------\n\n" + text,
    "upper case": str.upper,
    "lower case": str.lower,
    "indented": lambda text: "".join("    " + line for line in text.splitlines(True)),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: text.replace(' "', " “").replace('"]', "”]"),
    "terminal colours": lambda text: "\x1b[1;31m" + text.replace("X", "X\x1b[0m"),
    "fenced": lambda text: f"```text\n{text}\n```\n",
    "comments": lambda text: f"# from the club\n{text}\n{{a close one,\nthis}}",
}
TEXTS = {
    "record": (RECORD, OPENED),
    "moves": ("e5 d6\na9 b8\n", OPENED),
    "text": (OPENED.text, OPENED),
    "printed": (str(OPENED), OPENED),
    "fen": (nf.notate(OPENED, "fen"), OPENED),
    "drawn": ("X O X\n- O -\nX - -\n", nf.Classic().play(0, 1, 2, 4, 6)),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("kind", TEXTS)
def test_parse_and_load_agree_however_it_was_saved(kind, saved_as, tmp_path):
    text, expected = TEXTS[kind]
    saved = SAVED_AS[saved_as](text)
    path = tmp_path / "game.txt"
    path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    assert nf.parse(saved) == nf.load(path).position == expected


@pytest.mark.parametrize(
    "text",
    [
        "e5 d6 a9 b8",
        "E5, D6, A9, B8",
        "e5,d6,a9,b8,",
        "e5;d6;a9;b8",
        "e5\td6\na9\tb8",
        "e5\nd6\na9\nb8",
        "1. e5 d6 2. a9 b8",
        "1.e5 d6 2.a9 b8 *",
        "1. e5 2. d6 3. a9 4. b8",
        "1. e5 1... d6 2. a9 2... b8",
        "1) e5 d6\n2) a9 b8",
        "1: e5\n2: d6\n3: a9\n4: b8",
        "1 e5 d6\n2 a9 b8",
        "0 e5\n1 d6\n2 a9\n3 b8",
        "move,X,O\n1,e5,d6\n2,a9,b8",
        "X\tO\ne5\td6\na9\tb8",
        "Classic opening\ne5 d6 a9 b8",
        "Moves: e5 d6 a9 b8.",
        "['e5', 'd6', 'a9', 'b8']",
        '"e5","d6","a9","b8"',
        "e5! d6?! {a mistake} a9 b8",
        "ultimate e5 d6 a9 b8",
        str(tuple(OPENED.number(name) for name in ("e5", "d6", "a9", "b8"))),
        nf.Ultimate().play("e5", "d6").text + "\n3. a9 4. b8",
        f"position fen {nf.notate(nf.Ultimate().play('e5'), 'fen')} moves d6 a9 b8",
    ],
)
def test_move_lists(text):
    assert nf.parse(text) == OPENED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b2 a1 c3", nf.Classic().play("b2", "a1", "c3")),
        ("b2 a1", nf.Classic().play("b2", "a1")),
        ("classic b2", nf.Classic().play("b2")),
        ("Ultimate\nb2", nf.Ultimate().play("b2")),
        ("classic 0 1 2", nf.Classic().play(0, 1, 2)),
        ("Classic 4×4\nd4 a1", nf.Classic(4).play("d4", "a1")),
        ("classic 15x15 in_a_row=5\nh8 o15", nf.Classic(15, 5).play("h8", "o15")),
        ("tiebreak=draw\ne5", nf.Ultimate(tiebreak="draw").play("e5")),
        ("Classic 4x4 puzzle\nb2 a1 c3", nf.Classic(4).play("b2", "a1", "c3")),
        ("Club game (tiebreak=draw)\ne5", nf.Ultimate(tiebreak="draw").play("e5")),
        ("----\n" * 4 + "b2 a1 c3", nf.Classic(4).play("b2", "a1", "c3")),
        ("Classic\n" + "-" * 16, nf.Classic()),
        ("ultimate", nf.Ultimate()),
    ],
)
def test_which_game_a_list_belongs_to(text, expected):
    assert nf.parse(text) == expected
