"""Work that must not keep a widget from answering clicks."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from ninefold.search import Cancelled
from ninefold.widgets.base import Widget


class Job:
    """One piece of work. It hands `stop` to its searches and shows results while `current`."""

    def __init__(self, lock: AbstractContextManager[Any]) -> None:
        self.stop = threading.Event()
        self._lock = lock

    @contextmanager
    def current(self) -> Iterator[None]:
        """Hold the lock, or end the job here if it has been overtaken."""
        with self._lock:
            if self.stop.is_set():
                raise Cancelled
            yield


class Background:
    """Runs one job at a time for a widget: starting another cancels the last."""

    def __init__(self, widget: Widget, lock: AbstractContextManager[Any]) -> None:
        self._widget, self._lock = widget, lock
        self._job: Job | None = None
        self._thread: threading.Thread | None = None

    def start(self, work: Callable[[Job], None], then: Callable[[], None] = lambda: None) -> None:
        """`then` is called with the lock held once the work ends or fails, unless cancelled."""
        self.cancel()
        job = self._job = Job(self._lock)

        def run() -> None:
            with self._widget._errors_shown(), suppress(Cancelled):
                try:
                    work(job)
                finally:
                    with job.current():
                        then()

        self._thread = threading.Thread(target=run, name="ninefold analysis", daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        """Takes no lock, so that a widget can be closed from anywhere."""
        if self._job is not None:
            self._job.stop.set()

    def wait(self) -> None:
        """Block until the latest job has ended."""
        while (thread := self._thread) is not None and thread.is_alive():
            # In slices, or Windows would hold back a kernel interrupt.
            thread.join(0.05)
