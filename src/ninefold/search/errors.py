"""The ways in which a search ends without an answer."""


class Cancelled(Exception):  # noqa: N818 - asked for, so not an error
    """A search was told to stop."""


class SearchTooLargeError(ValueError):
    """A search passed its limit. The message says what to do."""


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
