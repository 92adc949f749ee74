"""A wheel, an sdist and a git URL each install and work, far from the checkout.

The new environment has no Node, no compiler and no index. It is lent only the packages that
Ninefold's own metadata asks for, so a dependency that is used but not declared fails here.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]

USE = """
import shutil, sys
import ninefold as nf
assert nf.__file__.startswith(sys.prefix), nf.__file__
assert not any(map(shutil.which, ("node", "npm", "cc", "gcc", "clang")))

game = nf.play(nf.Classic(), x="human", o="human")
game.game.play("b2", "a1")
assert game.position == nf.parse("....X.O..") and game.scene.children

explorer = nf.explore(nf.alphabeta(game.position))
explorer.step = 3
assert explorer.node.position != game.position

heatmap = nf.heatmap(game.position)
assert len(heatmap.scores) == 7 and "<svg" in heatmap._repr_svg_()
heatmap.widget().close()
assert nf.Computer(8)(game.position) in game.position.moves
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="lends packages by symbolic link")


def run(command, folder, **options):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def lend(requirements, site, lent):
    """Link these installed packages, and those that they need, into another environment."""
    for requirement in map(Requirement, requirements or ()):
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        package = metadata.distribution(requirement.name)
        if package.name not in lent:
            lent.add(package.name)
            for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                if not (site / top).exists():
                    (site / top).symlink_to(package.locate_file(top))
            lend(package.requires, site, lent)


@pytest.fixture
def bare(tmp_path):
    """Environment variables under which git is the only program to be found."""
    (tmp_path / "path").mkdir()
    if git := shutil.which("git"):
        (tmp_path / "path" / "git").symlink_to(git)
    return {"PATH": str(tmp_path / "path"), "HOME": str(tmp_path), "PIP_NO_INDEX": "1"}


def source_for(kind, folder, bare):
    if kind == "git":
        if not (ROOT / ".git").exists() or not shutil.which("git"):
            pytest.skip("this is not a git checkout")
        return f"git+{ROOT.as_uri()}"
    build = [sys.executable, "-m", "build", "--no-isolation", f"--{kind}", "--outdir", folder]
    run([*build, ROOT], folder.parent, env=bare)
    return next(folder.iterdir())


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_it_installs_and_works(kind, tmp_path, bare):
    source = source_for(kind, tmp_path / "built", bare)
    # This is the step of `pip install` that would run a compiler or Node.
    run([*PIP, "wheel", "--no-deps", "--no-build-isolation", source], tmp_path, env=bare)
    (wheel,) = tmp_path.glob("ninefold-*-py3-none-any.whl")

    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    with zipfile.ZipFile(wheel) as archive:
        (info,) = (part for part in zipfile.Path(archive).iterdir() if part.suffix == ".dist-info")
        lend(metadata.PathDistribution(info).requires, site, set())
        shipped = set(archive.namelist())
    python = home / "bin" / "python"
    run([*PIP, "--python", python, "install", "--no-compile", wheel], tmp_path, env=bare)

    run([python, "-c", USE], tmp_path, env=bare)
    run([home / "bin" / "ninefold", "lessons", "course", "--no-open"], tmp_path, env=bare)
    lessons = {f"ninefold/lessons/{lesson.name}" for lesson in (tmp_path / "course").iterdir()}
    assert lessons == {name for name in shipped if name.endswith(".ipynb")} != set()
    data = [*ROOT.glob("src/ninefold/widgets/static/*"), *ROOT.glob("src/ninefold/**/*.npz")]
    assert {file.relative_to(ROOT / "src").as_posix() for file in data} <= shipped


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, ninefold as nf; nf.Computer(2)(nf.parse('e5')); print(*sys.modules)"
    loaded = set(run([sys.executable, "-c", script], os.curdir).split())
    assert not loaded & {"numba", "numpy", "ipywidgets", "anywidget", "pythreejs", "IPython"}
