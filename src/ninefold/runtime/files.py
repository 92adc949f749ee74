"""Writing what is exported: pictures, pages and tables."""

import os
import shutil
from os import PathLike
from pathlib import Path

File = str | PathLike[str]


class _Saved(str):
    """Text that went to a file, and so need not fill the notebook as well."""

    path: Path

    def __repr__(self) -> str:
        return f"<saved to {self.path}>"


def write(path: File, data: bytes) -> None:
    Path(path).expanduser().write_bytes(data)


def export(text: str, path: File | None) -> str:
    """The text, also written to `path` if there is one."""
    if path is None:
        return text
    write(path, text.encode())
    saved = _Saved(text)
    saved.path = Path(path)
    return saved


def replace_whole(path: File, data: bytes) -> None:
    """Write a file. Whatever fails, it is either as it was or complete."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".ninefold-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        # Name the file that was asked for, not the draft.
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
    finally:
        if draft.exists():
            draft.unlink()
