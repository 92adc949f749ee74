"""The search that plays on boards too large to solve: alpha-beta over the promising moves.

It leaves moves out, so even its wins are only opinions until `proof` confirms them.
"""

from ninefold.engine import log
from ninefold.engine.classic.board import (
    BOARD,
    INT,
    Board,
    can_win_now,
    list_moves,
    must_stop,
    next_move,
    note_order,
    place,
    take_back,
)
from ninefold.engine.classic.transpositions import TABLE, Table, check_for, slot_for
from ninefold.engine.jit import entry, leaf
from ninefold.engine.log import FIRST_TRY, PLY, WITH_FULL_WINDOW
from ninefold.engine.trace import abandoned, ended, is_watched, note, trace_in

WIN = 10_000_000
DECISIVE = WIN - 1000

_QUESTION = 2
_EXACT, _LOWER, _UPPER = range(3)
_ROOT_WIDTH = 25
_WIDTH = 10


@entry(INT(BOARD), _nrt=False)
def evaluate(board: Board) -> int:
    mine = theirs = 0
    for marks in range(1, board.in_a_row):
        mine += board.worth[marks] * board.open_with[board.turn, marks]
        theirs += board.worth[marks] * board.open_with[1 - board.turn, marks]
    # Lines are worth more to the side that gets to extend one first.
    return 4 * mine - 3 * theirs


@leaf
def _shifted(value: int, plies: int) -> int:
    """The table counts a win's distance from its own position, and the search from the root."""
    if abs(value) < DECISIVE:
        return value
    return value + plies if value > 0 else value - plies


@leaf
def _extend_line(board: Board, ply: int, move: int) -> None:
    board.line[ply, ply] = move
    board.line_end[ply] = board.line_end[ply + 1]
    for index in range(ply + 1, board.line_end[ply]):
        board.line[ply, index] = board.line[ply + 1, index]


@leaf
def _note_move(
    board: Board, ply: int, move: int, again: int, depth: int, alpha: int, beta: int, value: int
) -> None:
    """Log a move's search, given its window and value as the node at `ply` sees them."""
    note(
        trace_in(board.trace),
        ply + 1,
        move,
        again,
        depth * PLY,
        0,
        -beta,
        -alpha,
        -value,
        board.nodes,
    )


@entry(INT(BOARD, TABLE, INT, INT, INT, INT, INT), _nrt=False)
def best_value(
    board: Board, table: Table, depth: int, threats: int, alpha: int, beta: int, ply: int
) -> int:
    """The mover's value. Past `depth`, up to `threats` moves that force a block are followed."""
    board.line_end[ply], trace = ply, trace_in(board.trace)
    if board.empty == 0:
        return ended(trace, log.OVER, 0)
    if can_win_now(board, board.turn):
        return ended(trace, log.WINS_NOW, WIN - ply - 1)
    if must_stop(board):
        return ended(trace, log.HALTED, 0)
    forced = can_win_now(board, 1 - board.turn)
    past_horizon = depth <= 0 and not forced
    best = evaluate(board) if past_horizon else -WIN
    if past_horizon and (best >= beta or threats == 0):
        return ended(trace, log.TOO_GOOD if threats else log.ESTIMATE, best)

    slot, check, first = slot_for(board, table, _QUESTION), check_for(board, _QUESTION), -1
    if depth > 0 and slot.check == check:
        first, known = slot.move, _shifted(slot.value, -ply)
        settles = slot.kind != (_UPPER if known >= beta else _LOWER)
        if beta == alpha + 1 and slot.depth >= depth and settles:
            return ended(trace, log.TABLE_HIT, known)

    count = list_moves(board, ply, first, past_horizon)
    watched = is_watched(trace, ply, beta - alpha > 1)
    if watched:
        note_order(board, ply, count, first, beta - alpha > 1)
    width = _ROOT_WIDTH if ply == 0 or board.cell_count <= _ROOT_WIDTH else _WIDTH
    if board.empty == board.cell_count:
        width = 1  # No search is deep enough to improve on opening in the centre.
    # A forced block is no choice, so it costs no depth.
    deeper, left = depth - (not forced), threats - past_horizon
    floor, best_move = alpha, 0
    for tried in range(min(count, width)):
        alpha = max(alpha, best)
        move = next_move(board, ply, tried, count)
        place(board, board.turn, move)
        ceiling = beta if tried == 0 else alpha + 1
        value = -best_value(board, table, deeper, left, -ceiling, -alpha, ply + 1)
        if watched:
            _note_move(board, ply, move, FIRST_TRY, deeper, alpha, ceiling, value)
        if ceiling <= value < beta:
            value = -best_value(board, table, deeper, left, -beta, -alpha, ply + 1)
            if watched:
                _note_move(board, ply, move, WITH_FULL_WINDOW, deeper, alpha, beta, value)
        take_back(board, move)
        if board.stopped:
            return abandoned(trace, ply, watched, 0)
        if value > best:
            best, best_move = value, move
            if value > alpha:
                _extend_line(board, ply, move)
            if value >= beta:
                break
    if depth > 0:
        slot.check, slot.value, slot.depth = check, _shifted(best, ply), depth
        slot.move = best_move
        slot.kind = _LOWER if best >= beta else _UPPER if best <= floor else _EXACT
    return ended(trace, log.SEARCHED if count else log.ESTIMATE, best)
