"""The board's pythreejs scene: three instanced meshes, whatever the size of the board."""
