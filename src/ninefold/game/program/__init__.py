"""Another program as a player, over the CodinGame protocol."""

from ninefold.game.program.player import Program
from ninefold.game.program.process import ProgramError

__all__ = ["Program", "ProgramError"]
