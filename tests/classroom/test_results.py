import csv
import io
import random
import xml.etree.ElementTree as ET
from collections import Counter
from itertools import zip_longest

import pytest

import ninefold as nf
from ninefold.classroom.tournaments.fixtures import OrderOfPlay, random_openings, schedule
from ninefold.classroom.tournaments.results import Tournament


def invented(names, games, winner):
    """Results without playing: `winner(fixture)` gives "X", "O" or None."""
    fixtures = schedule(names, [(4,)] * (games // 2))
    played = [each.played(nf.Classic(), (4,), winner(each), "=why") for each in fixtures]
    return Tournament(names, nf.Classic(), played, len(played))


def by_rating(ratings, chance, draws=0.3):
    def winner(fixture):
        share = 1 / (1 + 10 ** ((ratings[fixture.o] - ratings[fixture.x]) / 400))
        drawn = draws * 2 * min(share, 1 - share)
        luck = chance.random()
        return "X" if luck < share - drawn / 2 else None if luck < share + drawn / 2 else "O"

    return winner


def test_intervals_hold_the_truth_about_95_times_in_100():
    truth = {"a": 1750, "b": 1550, "c": 1450, "d": 1250}
    winner = by_rating(truth, random.Random(0))
    ratings, shares = [], []
    for _ in range(200):
        result = invented(list(truth), 20, winner)
        ratings += [s.interval[0] <= truth[s.name] <= s.interval[1] for s in result.standings]
        low, high = result.head_to_head("b", "c").interval
        shares.append(low <= 1 / (1 + 10 ** (-100 / 400)) <= high)
    assert 0.93 <= sum(ratings) / len(ratings) <= 0.99
    assert 0.92 <= sum(shares) / len(shares) <= 0.995


def test_three_quarters_of_the_points_is_191_elo():
    result = invented(["a", "b"], 2000, lambda f: "X" if f.x == "a" else None)
    match = result.head_to_head("a", "b")
    assert (match.wins, match.draws, match.losses, match.share) == (1000, 1000, 0, 0.75)
    assert match.elo == pytest.approx(190.8, abs=0.1)
    assert result.standings[0].rating - result.standings[1].rating == pytest.approx(191, abs=1)


def test_a_clean_sweep_is_not_certainty():
    result = invented(["weak", "strong"], 10, lambda f: "X" if f.x == "strong" else "O")
    assert 0.4 < result.head_to_head("strong", "weak").interval[0] < 0.8
    best = result.standings[0]
    assert (best.name, best.points) == ("strong", 10)
    assert best.interval[0] < best.rating < best.interval[1] < 3000


def test_level_entrants_share_a_rank_and_the_cross_table_adds_up():
    result = invented(["a", "b", "c"], 4, lambda f: {f.x: "O", f.o: "X"}.get("a"))
    assert [(s.rank, s.name, s.points) for s in result.standings] == [
        (1, "b", 6),
        (1, "c", 6),
        (3, "a", 0),
    ]
    assert result.cross_table["b"] == {"c": 2, "a": 4}


def test_no_games_at_all():
    result = Tournament(["a", "b"], nf.Classic(), [], 20)
    assert "interrupted after 0 of 20" in repr(result)
    assert result.head_to_head("a", "b").interval == (0, 1)
    ET.fromstring(result._repr_svg_())


@pytest.mark.parametrize("table", ["standings", "cross_table", "games"])
def test_csv_is_safe_in_a_spreadsheet(table, tmp_path):
    names = ["=1+1", "+x", "-x", "@x", "\t=x", " =x", 'Zoë, "Z"\n=x', "<b>"]
    result = invented(names, 2, lambda fixture: "X")
    text = result.to_csv(table=table)
    rows = list(csv.reader(io.StringIO(text)))
    cells = {cell for row in rows for cell in row}
    assert len(set(map(len, rows))) == 1
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)
    assert {"'=1+1", 'Zoë, "Z"\n=x'} <= cells
    result.to_csv(tmp_path / "results.csv", table=table)
    assert (tmp_path / "results.csv").read_bytes() == text.encode("utf-8-sig")
    assert "<b>" in "".join(ET.fromstring(result._repr_svg_()).itertext())


def test_openings_are_seeded_varied_and_on_3x3_still_drawn():
    openings = random_openings(nf.Ultimate(), 100, 2, seed=1)
    assert len(set(openings)) == 100
    assert openings == random_openings(nf.Ultimate(), 100, 2, seed=1)
    assert openings != random_openings(nf.Ultimate(), 100, 2, seed=2)
    for opening in random_openings(nf.Classic(), 30, 2, seed=1):
        assert nf.alphabeta(nf.Classic().play(*opening)).value == 0
    assert set(random_openings(nf.Tree([[1, 2], [3, 4]]), 5, 2, seed=1)) == {(0,), (1,)}


@pytest.mark.parametrize(("entrants", "games"), [(30, 20), (2, 200)])
def test_many_workers_stay_busy_without_many_processes_an_entrant(entrants, games):
    fixtures = schedule([str(number) for number in range(entrants)], [()] * (games // 2))
    order = OrderOfPlay(fixtures)
    rounds = [
        list(filter(None, at_once))
        for at_once in zip_longest(*(order.for_one_worker() for _ in range(8)))
    ]
    assert sorted(f.number for at_once in rounds for f in at_once) == list(range(len(fixtures)))
    assert all(len(at_once) == 8 for at_once in rounds[:-1])
    processes = Counter()
    for at_once in rounds:
        processes |= Counter(name for fixture in at_once for name in (fixture.x, fixture.o))
    assert processes.total() <= entrants + 4 * 8


def test_after_an_interrupt_more_games_do_not_mean_a_higher_place():
    names = ["busy", "strong", "weak", "absent"]

    def winner(fixture):
        return {fixture.x: "X", fixture.o: "O"}.get("strong")

    whole = invented(names, 20, winner).games
    games = [*whole[:4], *(game for game in whole if {game.x, game.o} == {"busy", "weak"})]
    standings = Tournament(names, nf.Classic(), games, len(whole)).standings
    assert (standings[0].name, standings[-1].name) == ("strong", "absent")
    assert standings[0].points < standings[1].points
