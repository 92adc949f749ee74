"""The objects that a search returns, and what they export."""

import pickle
import re
from xml.etree import ElementTree

import pandas as pd
import pytest

import ninefold as nf
from ninefold.explain.observed import ObservedSearch
from tests.search.games import TEXTBOOK, Nim

AWKWARD = '</script><b a="1">&\\'


class AwkwardNim(Nim):
    def name(self, move):
        return f"{AWKWARD}{move}"

    def play(self, move):
        return AwkwardNim(self.stones - move, "Red" if self.turn == AWKWARD else AWKWARD)


def words_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_walking_and_indexing():
    search = nf.alphabeta(nf.parse("XOX.O.X.."))
    node = search["a2", "c2"]
    assert node == search[3][5] == search.root.children[0].children[0]
    assert (node.path, node.depth, node.parent.name) == ((3, 5), 2, "a2")
    assert node.position == search.position.play(3, 5)
    assert [each.index for each in search.walk()] == list(range(search.nodes))
    with pytest.raises(KeyError, match="'b1' was pruned at c2"):
        search["c2", "b1"]
    with pytest.raises(KeyError, match="the search tried a2, c2, b1, c1"):
        search["a3"]


def test_reprs_say_what_matters():
    search = nf.alphabeta(TEXTBOOK)
    assert repr(search) == (
        "<Search by alpha-beta: move 0, value 3 for MAX; 11 nodes, 7 leaves, 1 cut-off>"
    )
    assert repr(search[1]) == "<Node at 1: MIN, value ≤ 2, α 3, β ∞, 1 searched, 2 pruned>"
    assert "value 9 (win in 1) for O" in repr(nf.minimax(nf.parse("XOX.O.X..")))


def test_counts_agree_with_the_records():
    search = nf.alphabeta(nf.Classic().play("b2", "a1"), table=True)
    frame = pd.DataFrame(search.records()).assign(cut=lambda rows: rows.pruned > 0, one=1)
    sums = frame.groupby("depth")[["one", "leaf", "cut", "pruned", "table_hit"]].sum()
    assert list(sums.itertuples(name=None)) == list(search.counts)
    assert (search.nodes, search.leaves) == (len(frame), frame.leaf.sum())
    assert (search.cutoffs, search.table_hits) == (frame.cut.sum(), frame.table_hit.sum())
    assert search.table_hits > 0


def test_a_search_survives_pickling():
    search = nf.alphabeta(nf.Ultimate().play("e5"), 2)
    assert pickle.loads(pickle.dumps(search)).records() == search.records()


def test_pictures_of_a_search_a_node_and_a_step():
    search = nf.alphabeta(TEXTBOOK)
    assert {"= 3", "≤ 2", "α 3, β 2", "MAX", "MIN", "4"} <= set(words_in(search._repr_svg_()))
    assert search.to_svg().count('class="cut"') == 2
    assert "≥ −2" in words_in(search.to_svg(negamax=True))
    assert "12" not in words_in(search.to_svg(depth=1))
    assert "14" not in words_in(search[1]._repr_svg_())
    before_the_cut = search.steps[12]._repr_svg_()
    assert "≥ 3" in words_in(before_the_cut)
    assert 'class="cut"' not in before_the_cut


@pytest.mark.parametrize("position", [nf.Classic(), nf.Ultimate(), nf.Classic(15, 5)])
def test_a_large_search_still_draws_small(position):
    search = nf.alphabeta(position, 2 if len(position.moves) > 9 else None)
    assert len(search._repr_svg_()) < 120_000
    assert f"1. {position.name(search.move)}" in words_in(search._repr_svg_())


def test_a_picture_too_large_says_which_depth_fits():
    with pytest.raises(ValueError, match="give depth=8 or less"):
        nf.alphabeta(nf.Classic()).to_dot()


def test_dot_has_every_node_and_marks_the_cut(tmp_path):
    saved = nf.alphabeta(TEXTBOOK).to_dot(tmp_path / "tree.dot")
    dot = (tmp_path / "tree.dot").read_text("utf-8")
    assert dot == saved
    assert repr(saved).startswith("<saved to ")
    edges = re.findall(r'"(\S+)" -> "(\S+)" \[(.*)\]', dot)
    assert len(edges) == 12
    assert [parent for parent, _, look in edges if "dashed" in look] == ["5", "5"]
    assert '"5" [label="≤ 2\\nα 3, β ∞", shape=invhouse' in dot


def test_a_users_words_stay_words():
    search = nf.alphabeta(AwkwardNim(3, AWKWARD))
    assert f"{AWKWARD}1" in words_in(search.to_svg())
    assert r'label="</script><b a=\"1\">&amp;\\1"' in search.to_dot()
    assert "<b a=" not in search.to_html(note=AWKWARD)


def test_compare_finds_what_each_skipped():
    first, second = nf.alphabeta(TEXTBOOK), nf.alphabeta(TEXTBOOK, order=lambda p: p.moves[::-1])
    comparison = nf.compare(first, second)
    assert [node.path for node in comparison.skipped_by_first] == [(1, 2), (1, 1)]
    assert comparison.skipped_by_second == ()
    assert comparison.best_possible == (1, 3, 5)
    assert list(comparison.records()[2].values()) == [2, 7, 9, 5]
    assert "alpha-beta: 11 nodes, skipping 2 of the other's 13" in repr(comparison)
    assert {"best possible", "depth", "9"} <= set(words_in(comparison._repr_svg_()))


@pytest.mark.parametrize("order", [None, nf.best_first, nf.worst_first])
@pytest.mark.parametrize(("position", "depth"), [(nf.parse("X...O...."), None), (Nim(9), 5)])
def test_no_order_beats_the_best_possible(position, depth, order):
    search = nf.alphabeta(position, depth, order=order)
    assert 0 < sum(nf.compare(search, search).best_possible) <= search.nodes


def test_a_best_possible_too_costly_to_find_is_not_claimed(monkeypatch):
    monkeypatch.setattr("ninefold.search.minimal_tree.MOST_WORK", 3)
    comparison = nf.compare(nf.minimax(TEXTBOOK), nf.alphabeta(TEXTBOOK))
    assert list(comparison.records()[0])[-1] == "best move first"


def test_compare_needs_two_searches_of_one_position():
    with pytest.raises(ValueError, match="one position"):
        nf.compare(nf.minimax(Nim(3)), nf.minimax(Nim(4)))
    with pytest.raises(TypeError, match="two searches"):
        nf.compare(TEXTBOOK, TEXTBOOK)


def test_an_observed_search_claims_no_values():
    breadth_first = [(0, 0, "O"), (0, 1, "O"), (1, 2, "X")]
    seen = ObservedSearch(TEXTBOOK, breadth_first, move=1, name="mine")
    assert [node.path for node in seen.walk()] == [(), (0,), (0, 2), (1,)]
    assert [step.node.path for step in seen.steps] == [(), (0,), (1,), (0, 2)]
    assert {(n.value, n.bound, n.alpha, n.beta) for n in seen.walk()} == {(None,) * 4}
    assert repr(seen) == "<Search by mine: move 1; 4 nodes>"
    assert not any(re.search("[=≤≥α]", words) for words in words_in(seen.to_svg()))
    assert len(nf.compare(seen, nf.minimax(TEXTBOOK)).skipped_by_first) == 6


def test_the_whole_3x3_tree_exports_in_under_5_mb():
    assert len(nf.minimax(nf.Classic()).to_html().encode()) < 5_000_000


@pytest.mark.parametrize(
    ("position", "crosses", "words"),
    [
        (nf.Classic().play("b2", "a1"), 5, ["2. b3", "2. c1", "1. c3"]),
        (TEXTBOOK, 2, ["C2", "C3", "D1"]),
    ],
)
def test_a_still_comparison_shows_what_was_skipped_and_fits_a_screen(position, crosses, words):
    searches = nf.minimax(position), nf.alphabeta(position)
    for svg in (nf.compare(*searches).to_svg(), nf.compare(*reversed(searches)).to_svg()):
        picture = ElementTree.fromstring(svg)
        assert int(picture.get("width")) <= 900
        assert int(picture.get("height")) <= 560
        assert min(map(float, re.findall(r"scale\(([\d.]+)\)", svg))) >= 0.85
        assert svg.count('class="cut"') == svg.count('stroke-width="11"') == crosses
        assert [words_in(svg).count(each) for each in words] == [2, 2, 2]


def test_a_still_comparison_of_long_rows_keeps_a_skipped_move_in_both_trees():
    tree = nf.Tree([[5] * 30, [9] * 20 + [1] * 10])
    svg = nf.compare(nf.minimax(tree), nf.alphabeta(tree)).to_svg()
    assert words_in(svg).count("C22") == 2
    assert svg.count('class="cut"') == 3
