"""The explorer as a file, with no kernel and no network."""

import json

import pytest
from playwright.sync_api import expect

import ninefold as nf
from ninefold.explain.view import View
from tests.browser.harness import Tab
from tests.browser.test_explorer import Screen

STEPS = "(root, numbers) => Promise.all(numbers.map((number) => root.stores[0].step(number)))"
FAMILIES = "(root, ids) => Promise.all(ids.map((id) => root.stores[0].family(id)))"


@pytest.fixture
def opened(browser, tmp_path):
    tab, requests = Tab(browser, offline=True), []
    tab.page.on("request", lambda request: requests.append(request.url))

    def open_page(shown, **options):
        shown.to_html(tmp_path / "search.html", **options)
        tab.page.goto((tmp_path / "search.html").as_uri())
        return Screen(tab.page)

    yield open_page
    assert (len(requests), tab.console_errors) == (1, [])
    tab.context.close()


def plain(data, *left_out):
    kept = {key: value for key, value in data.items() if key not in left_out and value is not None}
    return json.loads(json.dumps(kept))


def test_it_steps(opened):
    search = nf.alphabeta(nf.Classic().play("b2"))
    screen = opened(search, note="</script> Week 3")
    expect(screen(".note")).to_have_text("</script> Week 3")
    expect(screen.page.get_by_text("Trust HTML")).to_have_count(0)
    screen.press("c")
    cutoff = next(step for step in search.steps if step.kind == "cutoff")
    expect(screen.sentence).to_have_text(cutoff.sentence)
    expect(screen(".large-board .order")).to_have_count(cutoff.node.depth)
    screen.root.get_by_role("slider").fill("5000")
    expect(screen.sentence).to_have_text(search.steps[5000].sentence)


@pytest.mark.parametrize("negamax", [False, True])
@pytest.mark.parametrize("is_compared", [False, True])
def test_subtrees_that_were_left_out_come_back_the_same(opened, is_compared, negamax):
    search = nf.minimax(nf.Classic().play("b2", "a1"))
    other = nf.alphabeta(search.position) if is_compared else None
    screen = opened(nf.compare(search, other) if other else search, negamax=negamax)
    view, steps = View(search, negamax, other), search.steps[::7]
    found = screen.root.evaluate(STEPS, [step.number for step in steps])
    assert [plain(each, "beside") for each in found] == [plain(view.step(step)) for step in steps]
    parents = [node for node in search.walk() if node.children][::5]
    found = screen.root.evaluate(FAMILIES, [node.index for node in parents])
    assert [[plain(each, "copies") for each in family] for family in found] == [
        [plain(each) for each in view.family(node)] for node in parents
    ]


def test_a_comparison_shows_both_searches_and_the_chart(opened):
    tree = nf.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    search, other = nf.minimax(tree), nf.alphabeta(tree)
    screen = opened(nf.compare(search, other))
    skipped = search[1, 1]
    screen.root.get_by_role("slider").fill(str(skipped.first_step))
    expect(screen.sentence).to_contain_text(search.steps[skipped.first_step].sentence)
    remark = View(other, other=search).narrator.remark(other[1], came_here=False)
    expect(screen.root).to_contain_text(remark)
    expect(screen.root).to_contain_text("best possible")


def test_where_its_script_may_not_run_it_says_to_trust_it(browser, tmp_path):
    nf.minimax(nf.Tree([1, 2])).to_html(tmp_path / "search.html")
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((tmp_path / "search.html").as_uri())
        expect(page.get_by_text("Trust HTML")).to_be_visible()
