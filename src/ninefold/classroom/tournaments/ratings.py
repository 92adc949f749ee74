"""Ratings and 95% confidence intervals.

The two games of an opening are not independent, so spread is measured over such pairs.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from ninefold.classroom.tournaments.fixtures import Played

_AVERAGE_RATING = 1500.0
_Z_95 = 1.96
_ELO_PER_LOGIT = 400 / math.log(10)


def _pairs(games: Iterable[Played]) -> list[list[Played]]:
    pairs = defaultdict(list)
    for game in games:
        pairs[game.number // 2].append(game)
    return list(pairs.values())


def share_interval(games: Sequence[Played], name: str) -> tuple[float, float]:
    """Where an entrant's true share of the points in these games lies."""
    if not games:
        return 0.0, 1.0
    share = sum(game.points(name) for game in games) / len(games)
    # One imagined lost pair and one won keep a clean sweep from looking like certainty.
    shares = [0.0, 1.0]
    shares += [sum(game.points(name) for game in pair) / len(pair) for pair in _pairs(games)]
    centre = float(np.mean(shares))
    reach = _Z_95 * float(np.std(shares, ddof=1)) / math.sqrt(len(shares))
    return max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))


def elo_difference(share: float) -> float:
    if share in (0, 1):
        return math.copysign(math.inf, share - 0.5)
    return _ELO_PER_LOGIT * math.log(share / (1 - share))


def ratings(names: Sequence[str], games: Sequence[Played]) -> dict[str, tuple[float, float]]:
    """Each entrant's Bradley-Terry rating on the Elo scale, and the interval's half-width."""
    count = len(names)
    index = {name: place for place, name in enumerate(names)}
    # Each row is one pair: two entrants, the first one's points, and the games played.
    rows = [
        (index[pair[0].x], index[pair[0].o], sum(g.points(pair[0].x) for g in pair), len(pair))
        for pair in _pairs(games)
    ]
    # Each two entrants also share a part of an imagined won pair and a lost one, a game's worth
    # for each entrant in all. That keeps the rating finite for one who never lost.
    real = len(rows)
    rows += [(a, b, won, 2) for a in range(count) for b in range(a) for won in (0.0, 2.0)]
    first, second, points, played = (np.array(column) for column in zip(*rows, strict=True))
    weight = np.where(np.arange(len(rows)) < real, 1.0, 1 / (4 * (count - 1)))

    def laplacian(amounts: np.ndarray) -> np.ndarray:
        links = np.zeros((count, count))
        np.add.at(links, (first, second), amounts)
        links = links + links.T
        return np.asarray(np.diag(links.sum(axis=1)) - links)

    strength = np.zeros(count)
    for _ in range(200):
        expected = 1 / (1 + np.exp(strength[second] - strength[first]))
        surprise = points - played * expected
        slope = np.bincount(first, weight * surprise, count)
        slope -= np.bincount(second, weight * surprise, count)
        inverse = np.linalg.pinv(laplacian(weight * played * expected * (1 - expected)))
        step = inverse @ slope
        strength += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    # The sandwich estimate: draws and paired openings narrow it only as far as they really did.
    spread = np.sqrt(np.diag(inverse @ laplacian(weight * surprise**2) @ inverse))
    centred = _AVERAGE_RATING + _ELO_PER_LOGIT * (strength - strength.mean())
    margins = _Z_95 * _ELO_PER_LOGIT * spread
    return {name: (float(centred[at]), float(margins[at])) for name, at in index.items()}
