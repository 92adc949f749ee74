"""The explorer as one HTML file. js/explorer_page reads what is written here."""

import base64
import gzip
import json
from collections.abc import Callable, Iterator
from importlib.resources import files

from ninefold.explain.view import View
from ninefold.pictures.svg import safe
from ninefold.runtime.progress import progress_bar
from ninefold.search.result import Search

_CHUNK = 2000
"""Steps and nodes are packed this many at a time, so the page unpacks only what it shows."""
_SLOW_TO_PACK = 100_000
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def search_page(search: Search, *, negamax: bool, note: str) -> str:
    view, steps = View(search, negamax), search.steps

    def family(index: int) -> object:
        return view.family(search.node(index)) if search.recording.size(index) > 1 else 0

    blocks = [
        _block("outline", {**view.outline(), "note": str(note), "chunk": _CHUNK}),
        *_chunks("steps", len(steps), lambda number: view.step(steps[number])),
        *_chunks("families", search.nodes, family),
    ]
    script = files("ninefold").joinpath("widgets/static/explorer_page.js").read_text("utf-8")
    return "\n".join(
        [
            '<!doctype html><html lang="en-GB"><head><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>Ninefold: {safe(search.title)}</title></head><body>",
            "<noscript>This page needs JavaScript to step through the search.</noscript>",
            *blocks,
            f'<script type="module">{script}</script>',
            "</body></html>",
        ]
    )


def _chunks(name: str, count: int, item: Callable[[int], object]) -> Iterator[str]:
    with progress_bar(count, name, shown=count > _SLOW_TO_PACK) as advance:
        for start in range(0, count, _CHUNK):
            items = []
            for number in range(start, min(count, start + _CHUNK)):
                items.append(item(number))
                advance()
            yield _block(f"{name}-{start // _CHUNK}", items)


def _block(name: str, data: object) -> str:
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    return f'<script type="text/plain" id="{name}">{base64.b64encode(packed).decode()}</script>'
