"""Ending a process together with all that it started.

Run as a script, this is the guard. It reads "+pid" and "-pid" lines, and when its input ends it
kills those still listed. That input ends however the parent dies, even in a kernel restart.
"""

import os
import signal
import sys
from contextlib import suppress


def kill_family(pid: int, is_waited_for: bool = False) -> None:
    """Kill the leader of a process group and its descendants."""
    import psutil

    family = []
    with suppress(psutil.Error):
        # Once a process has been waited for, its number may be another's.
        if not is_waited_for:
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


def _guard() -> None:
    sys.path[:] = sys.argv[1:]
    listed: set[int] = set()
    for line in sys.stdin:
        (listed.add if line[0] == "+" else listed.discard)(int(line[1:]))
    for pid in listed:
        kill_family(pid)


if __name__ == "__main__":
    _guard()
