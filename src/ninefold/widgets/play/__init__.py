"""The game widget: menu, play and result."""
