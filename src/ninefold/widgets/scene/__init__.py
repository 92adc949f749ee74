"""The board's pythreejs scene: three instanced meshes, whatever the size of the board."""

from ninefold.widgets.scene.stage import Stage

__all__ = ["Stage"]
