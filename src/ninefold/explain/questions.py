"""What a class is asked to predict as it steps through minimax or alpha-beta."""

import math

from ninefold.core.words import counted
from ninefold.explain.narrator import Data, spoken
from ninefold.explain.viewpoint import Viewpoint
from ninefold.search.node import Node

_MOST_CHOICES = 5


def question_after(child: Node, view: Viewpoint) -> Data | None:
    """What a class can predict once this child's value is known, before its parent sees it."""
    node, record = child.parent, view.search.recording
    if node is None:
        return None
    mover, update = view.mover(node), record.last_step(child.index) + 1
    later = sum(1 for each in record.children(node.index) if each > child.index)
    if left := later + len(node.pruned):
        if abs(node.beta if node.is_max else node.alpha) == math.inf:
            return None
        return {
            "prompt": f"After {spoken(node, child.move)}, {mover} has "
            f"{counted(left, 'move')} left. What now?",
            "choices": ["Search on", "Cut off"],
            "answer": 0 if later else 1,
            "reveal": update if later else update + 1,
        }
    values = [record.fact(each, "value") for each in record.children(node.index)]
    if len(values) == 1:
        return None
    offered = list(dict.fromkeys([node.value, *values]))[:_MOST_CHOICES]
    offered.sort(key=lambda value: view.seen(value, node))
    return {
        "prompt": f"That was {mover}'s last move. What value does {mover} return?",
        "choices": [view.label(value, node) for value in offered if len(offered) > 1],
        "answer": offered.index(node.value),
        "reveal": update + 1,
    }
