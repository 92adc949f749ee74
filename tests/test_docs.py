"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from ipywidgets import Widget

import ninefold as nf

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    try:
        exec(compile("\n".join(examples(page)), page.name, "exec"), namespace)
    finally:
        Widget.close_all()
    assert namespace["nf"] is nf


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_reference_covers_every_public_name():
    reference = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in nf.__all__ if not re.search(rf"`(nf\.)?{name}\b", reference)] == []
    assert all(getattr(nf, name).__doc__ for name in nf.__all__)


@pytest.mark.parametrize("lesson", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda p: p.name)
def test_a_lesson_opens_on_pictures(lesson):
    """A saved widget has no kernel behind it, and would open as an error message."""
    assert "application/vnd.jupyter.widget" not in lesson.read_text("utf-8")
