"""Any input gives a valid result or our own error, from both readers."""

from hypothesis import given, settings
from hypothesis import strategies as st

import ninefold as nf
from ninefold.game.loading import loads

OPENED = nf.Ultimate().play("e5", "d6", "a9", "b8")


def record(start, *moves):
    game = nf.Game(start, x="Ada", o="Computer")
    game.play(*moves)
    return game.text


SAMPLES = [
    *(nf.notate(OPENED, name) for name in ("fen", "ultimattt", "utttai")),
    OPENED.text,
    str(OPENED),
    str(nf.Classic(6, 4).play(3, 4)),
    " X | O |   \n---+---+---\n   |   |   \n---+---+---\n   |   | X ",
    "XOX.O.X..",
    "Title\n1. e5 d6 2. a9 b8 *",
    record(OPENED, "f4"),
    record(nf.Classic(), 0, 3, 1, 4, 2),
    record(nf.Tree([[1, 2], [3, [4.5, -6]]]).play(1), 1, 0),
]
FRAGMENTS = st.sampled_from(
    [
        *"xoXO.-_|+/,;:\t\n\r []{}()\"'\\#@=*0139",
        *("e5", "a1", "o15", "12.", "1-0", "classic", "ultimate", "tree", "4x4", "moves"),
        *("size=", "in_a_row=", "forced=", "at=", "O to move", "٣", "²", "İ", "\ud800", "9" * 5000),
    ]
)


@st.composite
def damaged_samples(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 0, 1, 1, 2, 10, 1000]))
        text = text[:start] + "".join(draw(st.lists(FRAGMENTS, max_size=2))) + text[end:]
    return text


def check(source):
    """Both readers refuse it in the same words, or give the same real position."""
    answers = []
    for reader in (nf.parse, lambda source: loads(source).position):
        try:
            answers.append(reader(source))
        except nf.ParseError as error:
            answers.append(str(error))
    assert answers[0] == answers[1]
    if isinstance(answers[0], str):
        assert answers[0].startswith("line ")
        assert len(answers[0]) < 400
        return
    position, game = answers[0], loads(source)
    assert nf.parse(position.text) == position
    assert bool(position.moves) == (position.outcome is None)
    again = loads(game.text.encode())
    assert (again.start, again.moves, again.players) == (game.start, game.moves, game.players)


fuzz = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@fuzz
@given(damaged_samples())
def test_damaged_samples(text):
    check(text)


@fuzz
@given(st.lists(FRAGMENTS, max_size=30).map("".join))
def test_jumbled_notation(text):
    check(text)


@fuzz
@given(st.text(max_size=60) | st.binary(max_size=60))
def test_arbitrary_text_and_bytes(source):
    check(source)
