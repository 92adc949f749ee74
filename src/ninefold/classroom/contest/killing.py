"""Ending a process together with whatever it started."""

import os
import signal
import sys
from contextlib import suppress

import psutil


def kill_family(pid: int) -> None:
    """Kill an entrant's process, which must not yet have been waited for, and its descendants."""
    family = []
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        family = [*process.children(recursive=True), process]
    for member in family:
        if member.pid != os.getpid() or sys.platform == "win32":
            with suppress(psutil.Error):
                member.kill()
    if sys.platform != "win32":
        # The group also holds children whose parent has already exited.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
