"""The network's opinion of a position and of each move in it.

The first layer is a table with a row for every pattern on every board, so a whole position costs
sixteen vector additions, about what an incremental update would. `weights` builds that table.
"""

from typing import Any

import numpy as np

from ninefold.engine.jit import leaf
from ninefold.engine.ultimate import records
from ninefold.engine.ultimate.board import playable_boards
from ninefold.engine.ultimate.intrinsics import (
    HIDDEN_BITS,
    WEIGHT_BITS,
    count_bits,
    lowest_bit,
    move_head,
    sum_rows,
    value_head,
)
from ninefold.engine.ultimate.patterns import ALL_NINE, COUNT, EMPTY, KINDS, SHAPES
from ninefold.engine.ultimate.records import LOGIT, SHARES_DRAWN, Record

SUREST = 12 * LOGIT
"""The largest estimate."""
_TO_LOGITS = HIDDEN_BITS + WEIGHT_BITS - 8


@leaf
def choose_rows(tables: Record, frame: Record) -> None:
    """List the first-layer rows that describe a position."""
    active = frame.active
    for board in range(9):
        active[board] = board * COUNT + frame.mine[board]
    # `mine[FREE]` is a closed pattern, which no forced board can be.
    forced = frame.mine[frame.forced]
    active[9] = records.FORCED_PATTERN + forced
    active[10] = records.FORCED_SHAPE + frame.forced * SHAPES + tables.patterns[forced].shape
    active[11] = records.MY_DECISIVE + frame.my_decisive
    active[12] = records.THEIR_DECISIVE + frame.their_decisive
    dead = 0 if frame.rules & SHARES_DRAWN else frame.drawn
    active[13] = records.MY_LINES + tables.avoiding[(frame.lost | dead) & ALL_NINE]
    active[14] = records.THEIR_LINES + tables.avoiding[(frame.won | dead) & ALL_NINE]
    lead = count_bits(frame.won) - count_bits(frame.lost)
    active[15] = records.TALLY + 19 * frame.rules + 9 + lead


@leaf
def evaluate(tables: Record, frame: Record) -> int:
    """The mover's log-odds of winning. This also readies the frame for `rank_moves`."""
    choose_rows(tables, frame)
    sum_rows(frame.hidden, tables.rows, frame.active)
    value: int = value_head(frame.hidden, tables.dense, tables.dense_bias, tables.output)
    return max(-SUREST, min(SUREST, value >> _TO_LOGITS))


@leaf
def move_terms(tables: Record, frame: Record, board: int, cell: int) -> tuple[Any, ...]:
    """The two vectors and three biases whose sum says how promising a move is."""
    source = tables.patterns[frame.mine[np.uint8(board)]]
    kind = np.int64(source.kinds[np.uint8(cell)])
    after = source.after[np.uint8(cell)]
    target = after if cell == board else frame.mine[np.uint8(cell)]
    reachable = ALL_NINE if target < EMPTY else 1 << cell
    if after < EMPTY:
        reachable &= ~(1 << board)
    stakes = (
        (frame.their_decisive & frame.their_threats & reachable != 0)
        + 2 * (frame.my_decisive >> board & 1)
        + 4 * (frame.their_decisive >> board & 1)
        + 8 * (frame.my_decisive >> cell & 1)
        + 16 * (frame.their_decisive >> cell & 1)
    )
    biases = kind * (2 * SHAPES + 32)
    return (
        9 * board + cell,
        81 + KINDS * board + kind,
        biases + source.shape,
        biases + SHAPES + tables.patterns[target].shape,
        biases + 2 * SHAPES + stakes,
    )


@leaf
def rank_moves(tables: Record, frame: Record, history: Record) -> int:
    """Fill `frame.moves` with `promise << 8 | move` for each legal move, and count them."""
    count = 0
    boards = playable_boards(frame)
    while boards:
        board = lowest_bit(boards)
        boards &= boards - 1
        cells = np.int64(tables.patterns[frame.mine[np.uint8(board)]].empty)
        while cells:
            move, vector, source, target, stakes = move_terms(
                tables, frame, board, lowest_bit(cells)
            )
            cells &= cells - 1
            promise = move_head(frame.hidden, tables.move_vectors, move, vector) >> _TO_LOGITS
            promise += tables.move_biases[np.uint16(source)] + tables.move_biases[np.uint16(target)]
            promise += tables.move_biases[np.uint16(stakes)] + (history[np.uint8(move)] >> 4)
            frame.moves[np.uint8(count)] = promise << 8 | move
            count += 1
    return count


@leaf
def take_next(frame: Record, tried: int, count: int) -> int:
    """The most promising move not yet tried. Most nodes cut off too soon to repay a sort."""
    best = frame.moves[np.uint8(tried)]
    for index in range(tried + 1, count):
        other = frame.moves[np.uint8(index)]
        frame.moves[np.uint8(index)] = min(best, other)
        best = max(best, other)
    return int(np.int64(best))
