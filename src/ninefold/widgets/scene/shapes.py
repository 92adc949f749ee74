"""The three shapes that everything on the board is an instance of."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

_TUBE = 0.088
_RING = 0.255
_ARM = 0.3


class Shape(NamedTuple):
    positions: Floats
    normals: Floats
    triangles: NDArray[np.integer]


def _directions(around: Floats, up: Floats) -> Floats:
    """Unit vectors, in one row for each angle `up` and one column for each angle `around` y."""
    turn, rise = np.meshgrid(around, up)
    return np.stack([np.cos(rise) * np.cos(turn), np.sin(rise), np.cos(rise) * np.sin(turn)], -1)


def _skin(positions: Floats, normals: Floats) -> Shape:
    """Join rows of points, each a closed loop, into a surface."""
    index = np.arange(positions.size // 3).reshape(positions.shape[:2])
    ahead = np.roll(index, -1, axis=1)
    corners = [index[:-1], ahead[:-1], ahead[1:], index[:-1], ahead[1:], index[1:]]
    return Shape(positions.reshape(-1, 3), normals.reshape(-1, 3), np.stack(corners, -1).ravel())


def _joined(*shapes: Shape) -> Shape:
    starts = np.cumsum([0, *(len(shape.positions) for shape in shapes)])
    return Shape(
        np.concatenate([shape.positions for shape in shapes], dtype=np.float32),
        np.concatenate([shape.normals for shape in shapes], dtype=np.float32),
        np.concatenate([s.triangles + starts[i] for i, s in enumerate(shapes)]).astype(np.uint16),
    )


def _shadow() -> Shape:
    """A square under a piece. The shader knows it by its lack of a normal."""
    corners = 0.48 * np.array([[-1.0, 0, -1], [-1, 0, 1], [1, 0, 1], [1, 0, -1]])
    return Shape(corners, np.zeros((4, 3)), np.array([0, 1, 2, 0, 2, 3]))


@cache
def block() -> Shape:
    """A rounded box. A position says only which corner, so that any size keeps its rounding."""
    corner = np.repeat(np.arange(4), 6) * np.pi / 2
    around = corner + np.tile(np.linspace(0, np.pi / 2, 6), 4)
    normals = _directions(around, np.radians([89.9, 50, 0, 0]))
    positions = np.sign(_directions(corner + np.pi / 4, np.zeros(4)))
    positions[-1, :, 1] = -1
    sides = _skin(positions, normals)
    lid = np.array([(0, point + 1, point) for point in range(1, len(around) - 1)]).ravel()
    return _joined(sides._replace(triangles=np.concatenate([lid, sides.triangles])))


@cache
def nought() -> Shape:
    around = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    normals = _directions(around, np.linspace(1.25 * np.pi, -0.25 * np.pi, 10))
    positions = _RING * _directions(around, np.zeros(10)) + _TUBE * (normals + np.array([0, 1, 0]))
    return _joined(_shadow(), _skin(positions, normals))


@cache
def cross() -> Shape:
    cap = np.linspace(np.pi / 2, 0, 5)
    around = np.linspace(0, 2 * np.pi, 14, endpoint=False)
    normals = _directions(around, np.concatenate([cap, -cap[::-1]]))
    capsule = _TUBE * normals
    capsule[..., 1] += np.repeat([_ARM, -_ARM], 5)[:, None]
    arms = []
    for slant in (1, -1):
        along, up = np.array([1, 0, slant]) / np.sqrt(2), np.array([0, 1, 0])
        laid_flat = np.array([np.cross(along, up), along, up])
        arms.append(_skin(capsule @ laid_flat + _TUBE * up, normals @ laid_flat))
    return _joined(_shadow(), *arms)
