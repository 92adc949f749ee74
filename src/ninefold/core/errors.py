"""The errors that a caller may want to catch."""


class IllegalMoveError(ValueError):
    """A move that the rules do not allow. The message says why."""


class Cancelled(Exception):  # noqa: N818 - asked for, so not an error
    """A search was told to stop."""


class SearchTooLargeError(ValueError):
    """A search passed its limit. The message says what to do."""


class ParseError(ValueError):
    """Text that is not a position or a game. The message names the line and the cause."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.line = line


def too_many_nodes(limit: int) -> SearchTooLargeError:
    return SearchTooLargeError(
        f"the search passed its limit of {limit:,} nodes. Look less far ahead, as in depth=4, "
        f"or raise the limit, as in max_nodes={limit * 5:_}"
    )


def too_deep(limit: int) -> SearchTooLargeError:
    return SearchTooLargeError(
        f"a line of play passed the limit of {limit} moves without the game ending. "
        "Give the search a depth, as in depth=6"
    )
