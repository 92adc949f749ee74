"""How the engine is compiled, and where the machine code is kept between runs."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_numba: Any = numba


def entry(signature: Any, **options: Any) -> Callable[[Function], Function]:
    """Compile a function now, or load it from the cache. It runs without the GIL.

    Recursive functions must be entries: with inferred types they crash when loaded from a cache.
    """

    def compile_now(function: Function) -> Function:
        settings = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options}
        folder = cache_folder()
        if folder is not None:
            # Numba reads this setting when a function is decorated, and has no other way in.
            usual, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
            try:
                return cast(Function, _numba.njit(signature, cache=True, **settings)(function))
            except Exception:
                pass  # A full disk or a damaged cache costs only time; other errors recur below.
            finally:
                _numba.config.CACHE_DIR = usual
        return cast(Function, _numba.njit(signature, **settings)(function))

    return compile_now


def helper(function: Function) -> Function:
    """Mark a function that only compiled code calls. It is inlined there."""
    return cast(Function, _numba.njit(forceinline=True, error_model="numpy", **_INNER)(function))


def leaf(function: Function) -> Function:
    """A helper that allocates nothing, and so needs no reference counts."""
    options = {"forceinline": True, "error_model": "numpy", "_nrt": False, **_INNER}
    return cast(Function, _numba.njit(**options)(function))


_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def cache_folder() -> Path | None:
    """The first writable place for compiled code, or None if there is none."""
    homes = (
        os.environ.get("NUMBA_CACHE_DIR"),
        platformdirs.user_cache_dir("ninefold", appauthor=False),
        Path(__file__).parent / "__pycache__",
    )
    for home in filter(None, homes):
        folder = Path(home) / f"engine-{_source_digest()}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


@cache
def _source_digest() -> str:
    """Numba notices a change to a function's own file, but not to the helpers that it inlines."""
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        source = path.read_bytes()
        if b"ninefold.engine.jit" in source or b"numba" in source or b"numpy" in source:
            digest.update(source)
    return digest.hexdigest()[:16]
