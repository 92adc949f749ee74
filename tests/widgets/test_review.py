import threading

import pytest
from traitlets import TraitError

import ninefold as nf
from ninefold.engine import loading
from ninefold.widgets import review as reviews
from ninefold.widgets.review import ReviewView
from tests.analysis.positions import GAME, game_of

CLASSIC = game_of(nf.Classic(), "a3 b3 b2 c1 b1 c2 a1 c3")


def test_it_opens_at_the_first_mistake_with_both_moves_painted():
    view = nf.review(CLASSIC).widget()
    cells = view.board.overlay.cells
    assert (view.step, view.board.position) == (1, CLASSIC.positions[1])
    assert {move: (paint.label, paint.best) for move, paint in cells.items()} == {
        1: ("L6??", False),
        4: ("D", True),
    }
    view.every_move = True
    assert len(view.board.overlay.cells) == 8
    view.step = 8
    assert (view.board.overlay, view._moment["canRetry"]) == (None, False)
    with pytest.raises(TraitError, match="from 0 to 8"):
        view.step = 9
    view.close()


def test_stopping_keeps_what_is_done_and_it_can_carry_on(monkeypatch):
    stuck, gate, analysed = threading.Event(), threading.Event(), reviews.reviewed_position

    def slow(position, *arguments):
        if position == CLASSIC.positions[3]:
            stuck.set()
            gate.wait(60)
        return analysed(position, *arguments)

    monkeypatch.setattr(reviews, "reviewed_position", slow)
    view = ReviewView(CLASSIC, print)
    assert stuck.wait(60)
    view._do_stop()
    gate.set()
    view.wait()
    assert (len(view._report["outlook"]), view._report["running"]) == (3, False)
    view._do_resume()
    view.wait()
    assert repr(view.review) == repr(nf.review(CLASSIC))
    view.close()


def test_a_cold_engine_is_offered_and_not_waited_for(monkeypatch):
    monkeypatch.setattr(loading, "ready", lambda position: False)
    monkeypatch.setattr(reviews, "_ENGINE_PATIENCE", 0)
    game = nf.Game(GAME.positions[30])
    game.play(GAME.moves[30])
    view = ReviewView(game, print)
    view.wait()
    assert (view._report["source"], view._report["offerEngine"]) == ("Taught search, depth 4", True)
    view._do_use_engine()
    view.wait()
    assert (view.review.source, view._report["offerEngine"], view.error) == ("engine", False, "")
    view.close()


def test_on_its_own_another_try_opens_a_game_for_the_side_that_erred():
    view = nf.review(CLASSIC).widget(step=6)
    view._do_retry()
    retry = view.retry
    assert (retry.position, retry.thinking, retry.moves) == (
        CLASSIC.positions[6],
        False,
        CLASSIC.moves[:6],
    )
    view.close()
    assert retry.comm is None
