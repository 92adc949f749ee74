"""The game widget: menu, play and result."""

from ninefold.widgets.play.widget import Play, play

__all__ = ["Play", "play"]
