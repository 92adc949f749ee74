"""Compiling each game's search in the background, so that nobody need wait for it."""

import importlib
import importlib.util
import os
import sys
import threading
from collections.abc import Callable

from ninefold.engine.finding import Searcher
from ninefold.rules import Classic, Position, Ultimate
from ninefold.search import Cancelled

POLL = 0.005
"""The seconds between looks at a stop flag. Waiting in slices also lets Ctrl-C in on Windows."""

_MODULES = {Ultimate: "ninefold.engine.ultimate.searcher", Classic: "ninefold.engine.classic"}
_one_at_a_time = threading.Lock()


class _Loader:
    def __init__(self, module: str) -> None:
        self.module = module
        self.finished = threading.Event()
        self.make_searcher: Callable[[float], Searcher] | None = None
        self.failure = ""
        self.thread = threading.Thread(target=self.load, name="ninefold warm-up", daemon=True)

    def load(self) -> None:
        try:
            # Numba's own modules import each other, which two threads must not do at once.
            with _one_at_a_time:
                importlib.import_module("ninefold.engine.jit")
            self.make_searcher = importlib.import_module(self.module).Searcher
        except Exception as error:  # Whatever went wrong, the plain search can still answer.
            self.failure = f"the engine could not start ({type(error).__name__}: {error})"
        finally:
            self.finished.set()


_loaders: dict[str, _Loader] = {}


def supports(position: Position) -> bool:
    """Whether there is a compiled search for this game. A subclass may have other rules."""
    return type(position) in _MODULES


def available() -> bool:
    """Whether Numba is installed and, as far as is known yet, works."""
    return _numba_is_installed() and not any(each.failure for each in list(_loaders.values()))


def warm_up(position: Position) -> None:
    """Start compiling this game's search, or loading it from the cache, and return at once."""
    _start(position)


def ready(position: Position) -> bool:
    """Whether the compiled search would answer with no wait."""
    loader = _loaders.get(_MODULES.get(type(position), ""))
    return loader is not None and loader.make_searcher is not None


def wait_for(
    position: Position, stop: threading.Event | None
) -> Callable[[float], Searcher] | None:
    """What makes this game's searchers, once it is compiled; None if it cannot be."""
    loader = _start(position)
    if loader is None:
        return None
    while not loader.finished.wait(POLL):
        if stop is not None and stop.is_set():
            raise Cancelled
    return loader.make_searcher


def why_not(position: Position) -> str:
    """Why `wait_for` gave nothing."""
    if not supports(position):
        return "the engine knows only Ultimate and Classic"
    loader = _loaders.get(_MODULES[type(position)])
    return loader.failure if loader else "Numba is not installed"


def _start(position: Position) -> _Loader | None:
    if not supports(position):
        return None
    module = _MODULES[type(position)]
    if module not in _loaders:
        if not _numba_is_installed():
            return None
        new = _Loader(module)
        if _loaders.setdefault(module, new) is new:
            new.thread.start()
    return _loaders[module]


def _numba_is_installed() -> bool:
    if "numba" in sys.modules:
        return sys.modules["numba"] is not None
    try:
        return importlib.util.find_spec("numba") is not None
    except ImportError:
        return False


def _finish_loading() -> None:
    for loader in list(_loaders.values()):
        if loader.thread is not threading.current_thread():
            loader.finished.wait()


# A forked child has no warm-up thread, and would wait for ever on a half-imported engine.
if sys.platform != "win32":
    os.register_at_fork(before=_finish_loading)
