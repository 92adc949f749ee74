"""Set Ninefold up in .venv beside this file, then open the game or run the tests.

    python start.py          open the play notebook in JupyterLab
    python start.py test     run the tests, on every core

Anything further is passed on to JupyterLab or to pytest.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Install the package with this extra, unless that was done since its needs last changed."""
    stamp = ENVIRONMENT / f"ninefold-{extra}.stamp"
    needs = hashlib.sha256((HERE / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == needs and PYTHON.exists():
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", flush=True)
    if not any(ENVIRONMENT.glob("*/pip*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", "--editable", f".[{extra}]"]
    if subprocess.run(pip, cwd=HERE).returncode:
        sys.exit("The installation failed; pip's message above says why.")
    stamp.write_text(needs)


def run(*arguments: str) -> int:
    # Jupyter starts its kernel as plain "python", which must be this environment's.
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    process = subprocess.Popen(
        [PYTHON, "-m", *arguments], cwd=HERE, env=os.environ | {"PATH": path}
    )
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # The child gets the same Ctrl-C, and decides what it means.


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("Ninefold needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("test")
        # A notebook's cells share a kernel, so each file stays on one core.
        return run("pytest", "--numprocesses=auto", "--dist=loadscope", *arguments[1:])
    install("lab")
    return run("ninefold", "lessons", "--", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
