"""The `[Name "value"]` lines at the head of a record."""

import json
import re
from typing import NamedTuple

from ninefold.core.errors import ParseError
from ninefold.core.words import quoted
from ninefold.game.reader.source import Line

FORMAT_VERSION = 1

_BEGINS_TAG = re.compile(r"\s*\[\s*[A-Za-z]\w*\s*[\"“”']")
_TAG = re.compile(
    r"""\s*\[\s*([A-Za-z]\w*)\s*(?:"((?:[^"\\]|\\.)*+)"|[“”]([^“”]*)[“”]|'([^']*)')\s*\]"""
)
_SYNONYMS = {"format": "formatversion", "version": "formatversion"}


class Tag(NamedTuple):
    value: str
    line: int


def json_string(value: object) -> str:
    """A value in quotes, on one line whatever it holds."""
    return re.sub(
        r"[\x7f-\x9f\u200b\u2028\u2029\u2060\ud800-\udfff\ufeff]",
        lambda found: f"\\u{ord(found[0]):04x}",
        json.dumps(str(value), ensure_ascii=False),
    )


def split_tags(lines: list[Line]) -> tuple[dict[str, Tag], list[Line]]:
    """The tags by lower-case name, and all the other text."""
    tags: dict[str, Tag] = {}
    others = []
    for number, text in lines:
        end = 0
        while _BEGINS_TAG.match(text, end):
            found = _TAG.match(text, end)
            if not found:
                cause = f'{quoted(text[end:])} is not a whole tag, such as [Game "Ultimate"]'
                raise ParseError(cause, number)
            name = _SYNONYMS.get(found[1].lower(), found[1].lower())
            if name in tags:
                cause = f"a second {quoted(found[1])} tag, after line {tags[name].line}"
                raise ParseError(f"{cause}; a record holds one game", number)
            tags[name] = Tag(found[3] or found[4] or unescaped(found[2] or ""), number)
            if name == "formatversion":
                _check_version(tags[name])
            end = found.end()
        if text[end:].strip() or not end:
            others.append(Line(number, text[end:]))
    return tags, others


def unescaped(value: str) -> str:
    try:
        return str(json.loads(f'"{value}"', strict=False))
    except ValueError:
        return re.sub(r'\\(["\\])', r"\1", value)


def _check_version(tag: Tag) -> None:
    found = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", tag.value.strip())
    if not found or float(found[0]) < 1:
        raise ParseError(f"{quoted(tag.value)} is not a format version", tag.line)
    if float(found[0]) > FORMAT_VERSION:
        raise ParseError(
            f"this record is in format version {found[0]}, which is newer than version "
            f"{FORMAT_VERSION}; upgrade Ninefold to read it",
            tag.line,
        )
