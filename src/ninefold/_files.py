"""Writing what is exported: pictures, pages and tables."""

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
