"""The pythreejs objects of one board."""

import math
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pythreejs as three

from ninefold.core.diagram import Diagram
from ninefold.pictures.svg import PALETTE
from ninefold.widgets.scene import shapes
from ninefold.widgets.scene.instances import (
    BLOCK_FIELDS,
    PIECE_FIELDS,
    Block,
    Piece,
    Ring,
    Row,
    block_rows,
    piece_rows,
)

TILT = 60.0
"""The camera's usual height over the table, in degrees."""

# Room for a 15×15 board. A buffer that never changes size is valid between any two messages.
_MOST_BLOCKS = 227
_MOST_PIECES = 114

_COLOURS = {"xColour": "x", "oColour": "o", "litTile": "lit-tile"} | {
    name: name for name in ("gold", "slab", "plate", "tile")
}
_UNIFORMS: dict[str, object] = {name: PALETTE[colour] for name, colour in _COLOURS.items()} | {
    "ghost": [0, 0, 0, -1],
    "falling": [-9, 0, -9, 0],
    "slide": 0,
    "targets": 0,
    "lineDrawn": 1,
}


@cache
def _shader(name: str) -> str:
    folder = files("ninefold.widgets.scene")
    constants = "".join(
        f"#define {member.name} {member.value}.0\n" for member in (*Block, *Ring, *Piece)
    )
    return constants + "".join((folder / part).read_text("utf-8") for part in ("common.glsl", name))


class Meshes:
    """A scene, its camera and its renderer. `show` makes them match a diagram."""

    def __init__(self, diagram: Diagram) -> None:
        self._models: list[Any] = []
        blocks, crosses, noughts = self._rows(diagram)
        cells = diagram.layout.cell_count
        pieces = max(_MOST_PIECES, cells + 1)
        block, piece = self._material("block"), self._material("piece")
        self._meshes = (
            self._mesh(
                "board", shapes.block(), block, BLOCK_FIELDS, blocks, max(_MOST_BLOCKS, cells + 2)
            ),
            self._mesh("X", shapes.cross(), piece, PIECE_FIELDS, crosses, pieces),
            self._mesh("O", shapes.nought(), piece, PIECE_FIELDS, noughts, pieces),
        )
        # The light is in the shaders: a pooled renderer never lets go of a scene with a light.
        self.scene = self._new(three.Scene, children=self._meshes, background=None)
        self.camera = self._new(three.PerspectiveCamera, fov=28, **_camera_pose(diagram))
        self.renderer = self._new(
            three.Renderer, self.scene, self.camera, antialias=True, alpha=True, clearOpacity=0
        )
        self._models += [self.renderer.layout, self.renderer.shadowMap]

    @property
    def model_ids(self) -> tuple[str, ...]:
        return tuple(model.model_id for model in self._models)

    def show(self, diagram: Diagram) -> None:
        for mesh, rows in zip(self._meshes, self._rows(diagram), strict=True):
            buffer = mesh.geometry.attributes["place"].data
            array = _padded(rows, len(buffer.array))
            if not np.array_equal(array, buffer.array):
                buffer.array = array
            mesh.geometry.maxInstancedCount = len(rows)
        self.camera.position = _camera_pose(diagram)["position"]

    def resend(self) -> None:
        for mesh in self._meshes:
            mesh.geometry.attributes["place"].data.send_state("array")
            mesh.geometry.send_state("maxInstancedCount")

    def close(self) -> None:
        while self._models:
            self._models.pop().close()

    @staticmethod
    def _rows(diagram: Diagram) -> list[list[Row]]:
        return [block_rows(diagram), *(piece_rows(diagram, s) for s in "XO")]

    def _new(self, kind: type, *arguments: object, **traits: object) -> Any:
        self._models.append(kind(*arguments, **traits))
        return self._models[-1]

    def _material(self, name: str) -> Any:
        return self._new(
            three.ShaderMaterial,
            vertexShader=_shader(f"{name}.vert"),
            fragmentShader=_shader(f"{name}.frag"),
            uniforms={name: {"value": value} for name, value in _UNIFORMS.items()},
            transparent=name == "piece",
        )

    def _mesh(
        self,
        name: str,
        shape: shapes.Shape,
        material: object,
        fields: tuple[str, ...],
        rows: list[Row],
        capacity: int,
    ) -> Any:
        # Interleaved, because pythreejs gives an InstancedBufferAttribute the wrong item size.
        buffer = self._new(three.InstancedInterleavedBuffer, array=_padded(rows, capacity))
        attributes = {
            field: self._new(three.InterleavedBufferAttribute, buffer, itemSize=4, offset=4 * index)
            for index, field in enumerate(fields)
        }
        for key, array in zip(("position", "normal", "index"), shape, strict=True):
            attributes[key] = self._new(three.BufferAttribute, array, normalized=False)
        geometry = self._new(
            three.InstancedBufferGeometry, attributes=attributes, maxInstancedCount=len(rows)
        )
        return self._new(three.Mesh, geometry, material, name=name, frustumCulled=False)


def _padded(rows: list[Row], capacity: int) -> shapes.Floats:
    array = np.zeros((max(capacity, len(rows)), len(rows[0])), np.float32)
    array[: len(rows)] = rows
    return array


def _camera_pose(diagram: Diagram) -> dict[str, tuple[float, ...]]:
    """A view of the whole board. Each live view then turns and fits the camera for itself."""
    distance, tilt = 2.6 * diagram.layout.span, math.radians(TILT)
    return {
        "position": (0, distance * math.sin(tilt), distance * math.cos(tilt)),
        "quaternion": (-math.sin(tilt / 2), 0, 0, math.cos(tilt / 2)),
    }
