"""Wording that every layer shares."""


def counted(count: int, one: str, many: str = "") -> str:
    """A count with its noun.

    >>> counted(1, "move"), counted(4520, "position"), counted(2, "leaf", "leaves")
    ('1 move', '4,520 positions', '2 leaves')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"
