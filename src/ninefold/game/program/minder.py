"""A script that runs a bot, passes it our input, and kills it when that input ends.

Many bots spin for ever once their input closes. Ours closes however the parent dies, even in
a kernel restart, so with this script in between no bot outlives its game.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress


def _kill_everything() -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(os.getpid())], check=False)
    else:
        # This script leads a process group of its own, which holds whatever the bot started.
        os.killpg(os.getpid(), signal.SIGKILL)


def _report_exit(bot: "subprocess.Popen[bytes]") -> None:
    os.write(2, f"\n(exit code {bot.wait()})\n".encode())
    _kill_everything()


def _run(command: list[str]) -> None:
    try:
        bot = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0)
    except OSError as error:
        sys.exit(f"it could not be started: {error}")
    assert bot.stdin is not None
    threading.Thread(target=_report_exit, args=(bot,), daemon=True).start()
    try:
        while data := os.read(0, 4096):
            with suppress(OSError):
                bot.stdin.write(data)
        bot.kill()
        bot.wait()
    finally:
        _kill_everything()


if __name__ == "__main__":
    _run(sys.argv[1:])
