"""Ultimate tic-tac-toe: nine small boards, where your cell picks the opponent's board."""

from ninefold.rules.ultimate.position import Ultimate
from ninefold.rules.ultimate.rulebook import UltimateRulebook

__all__ = ["Ultimate", "UltimateRulebook"]
