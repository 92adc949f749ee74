"""Every sentence names exactly one of the nodes on screen."""

import gc
import re
import weakref
from collections import Counter

import pytest
from hypothesis import given, settings

import ninefold as nf
from ninefold.explain.labels import named, spoken
from ninefold.explain.observed import ObservedSearch
from ninefold.explain.view import View
from tests.search.games import TEXTBOOK, Nim, conventions, problems
from tests.search.test_result import words_in

RAGGED = nf.Tree([[3, [12, 1], 8], 7, [[2], 4]])
SMALL = nf.parse("XOX.O.X..")


def names(search):
    view = View(search)
    return {node.path: view.node(node)["name"] for node in search.walk()}


def on_screen(view, node, is_over=False):
    pending, found = [view.node(view.search.root)], []
    pending += [each for parent in view.open_nodes(node, is_over) for each in view.family(parent)]
    for each in pending:
        found.append(each["name"])
        pending += each.get("below", ())
    return found


@pytest.mark.parametrize("order", [None, nf.best_first, nf.worst_first])
def test_a_trees_letters_are_its_own_and_its_exercises(order):
    expected = {(): "A", (0,): "B", (1,): "A2", (2,): "C", (0, 1): "D", (2, 0): "E"}
    expected |= {(0, 0): "B1", (0, 2): "B3", (2, 1): "C2"}
    expected |= {(0, 1, 0): "D1", (0, 1, 1): "D2", (2, 0, 0): "E1"}
    assert names(nf.minimax(RAGGED)) == expected
    search = nf.alphabeta(RAGGED, order=order)
    assert names(search).items() <= expected.items()
    assert sorted(on_screen(View(search), search.root)) == sorted(expected.values())
    assert nf.exercise(RAGGED).scheme.letters == {
        path: name for path, name in expected.items() if name.isalpha()
    }
    for picture in (RAGGED._repr_svg_(), search.to_svg()):
        assert set(expected.values()) <= set(words_in(picture))
    assert sorted(re.findall('xlabel="(.*)"', search.to_dot())) == sorted(expected.values())


def test_a_search_from_inside_a_tree_keeps_the_letters():
    assert names(nf.minimax(RAGGED.play(2))) == {(): "C", (0,): "E", (0, 0): "E1", (1,): "C2"}


def test_letters_go_on_past_z():
    found = names(nf.minimax(nf.Tree([[1]] * 200)))
    assert (found[24,], found[25,], found[25, 0]) == ("Z", "AA", "AA1")


def test_the_sentences_follow_the_order_of_search():
    said = [step.sentence for step in nf.alphabeta(TEXTBOOK, order=nf.worst_first).steps]
    assert said[1].startswith("MAX tries C; ")
    assert said[2] == "MIN tries C3, and the leaf there is worth 6 to MAX."
    assert said[8] == "MIN has tried every move and picks C1, so C is worth 2 to MAX."
    assert said[-1] == "The search is over: MAX plays B, which is worth 3 to MAX."


def test_a_small_tree_of_boards_is_lettered_alike_in_every_search():
    usual, other = nf.alphabeta(SMALL), nf.alphabeta(SMALL, order=nf.best_first)
    assert usual.steps[2].sentence.startswith("X tries c2 (F); ")
    first, second = names(usual), names(other)
    shared = first.keys() & second.keys()
    assert (3, 5, 8, 7) in shared
    assert {path: first[path] for path in shared} == {path: second[path] for path in shared}
    assert not {"X", "O"} & set(on_screen(View(usual), usual.root))


def test_a_large_tree_counts_plies_from_the_root():
    search = nf.alphabeta(nf.Classic().play("b2", "a1"))
    node = search["a3", "b3", "c3"]
    data = View(search).node(node)
    assert (data["name"], data["move"], node.name) == ("3. c3", "c3", "c3")
    assert search.steps[node.first_step].sentence.startswith("X tries 3. c3; ")
    assert nf.minimax(nf.ConnectFour(), 2).steps[2].sentence.startswith("O tries 2. column ")


def test_the_expected_line_counts_on_through_a_table_hit_from_another_ply():
    search = nf.alphabeta(Nim(13), table=True, order=lambda position: position.moves[::-1])
    assert [node.depth for node in search.best_nodes()] != list(range(1, 8))
    assert re.findall(r"(\d)\. take", search.steps[-1].sentence) == list("1234567")


def test_a_steps_picture_unfolds_only_its_path():
    search = nf.minimax(SMALL)
    words = Counter(words_in(search.steps[search["c2", "c1"].first_step]._repr_svg_()))
    assert words["2. c1"] == words["2. b1"] == 1


@settings(derandomize=True, deadline=None, max_examples=60)
@given(problems, conventions)
def test_what_a_step_names_is_on_screen_once(problem, convention):
    search = problem.search(**convention)
    view = View(search)
    for step in [*search.steps[:40], search.steps[-1]]:
        shown = on_screen(view, step.node, is_over=step == search.steps[-1])
        assert len(set(shown)) == len(shown)
        subject = step.child or step.node
        if subject.parent and step.kind not in ("cutoff", "return"):
            name = view.node(subject)["name"]
            assert name in shown
            assert name in named(subject) == spoken(subject.parent, subject.move)
            assert named(subject).lower() in step.sentence.lower()
        if step.kind == "cutoff":
            choice = re.search(r"(?:from|with) (.+?), ", step.sentence)[1]
            assert re.sub(r".*\((\w+)\)", r"\1", choice) in shown


@pytest.mark.parametrize(
    ("position", "sides", "expected"),
    [
        (TEXTBOOK, ("O", "X"), ["A", "C", "C2", "C #2", "C2 #2"]),
        (Nim(3), ("Blue", "Red"), ["A", "B", "E", "B #2", "G"]),
    ],
)
def test_a_move_played_twice_makes_two_names(position, sides, expected):
    plays = [(0, 1, sides[0]), (1, 1, sides[1]), (0, 1, sides[0]), (3, 1, sides[1])]
    search = ObservedSearch(position, plays)
    assert [View(search).node(node)["name"] for node in search.walk()] == expected
    assert expected[3] in search.steps[3].sentence


def test_in_a_large_minimax_the_way_down_makes_no_difference():
    search = nf.minimax(nf.Classic().play("b2", "a1", "c3"))
    view, numbers = View(search), {"id", "first", "last", "number", "path", "child", "over", "out"}
    numbers |= {"question", "reveal", "lead"}

    def plain(data):
        if not isinstance(data, dict):
            return data
        return {key: plain(value) for key, value in data.items() if key not in numbers}

    seen = {}
    for node in search.walk():
        for child, data in zip(node.children, view.family(node), strict=True):
            steps = (child.first_step, child.last_step, child.last_step + 1)
            shown = [plain(data), *(plain(view.step(search.steps[each])) for each in steps)]
            assert seen.setdefault((node.position, child.move), shown) == shown
    assert len(seen) < search.nodes / 2


@pytest.mark.parametrize(
    "search",
    [
        lambda width: nf.minimax(nf.Tree([list(range(width))] * 2)),
        lambda width: nf.alphabeta(
            nf.Tree([*([n, n + 1] for n in range(width)), *[[0, 1]] * width])
        ),
        lambda width: ObservedSearch(nf.Tree([1] * width), [(0, n, "O") for n in range(width)]),
    ],
)
def test_an_export_reads_each_family_a_fixed_number_of_times(search, monkeypatch):
    def reads(width):
        found, count = search(width), 0
        children = found.recording.children

        def counting(node):
            nonlocal count
            for child in children(node):
                count += 1
                yield child

        monkeypatch.setattr(found.recording, "children", counting)
        found.to_html()
        nf.compare(found, found).to_svg() if found.has_values else found.to_svg()
        return count

    # Four times the width: a scan of the siblings at each step would read sixteen times as much.
    assert 0 < reads(600) <= 5 * reads(150)


def test_labels_do_not_keep_a_search_alive():
    search = nf.alphabeta(SMALL)
    search.to_html()
    kept = weakref.ref(search), weakref.ref(search.recording)
    del search
    gc.collect()
    assert [each() for each in kept] == [None, None]
