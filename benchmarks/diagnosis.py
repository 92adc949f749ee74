"""How often `nf.check` names the right mistake in programs broken mechanically.

    python benchmarks/diagnosis.py

Two correct searches are each changed in one place, in every way in `SLIPS`. Each slip is
model-labelled with the diagnoses that would be true of it.
"""

import re
from collections import Counter

import ninefold as nf

WITH_A_FLAG = """
def value(p, alpha, beta, maximising, me, depth):
    if p.outcome is not None:
        if p.outcome.winner is None:
            return 0
        if p.outcome.winner == me:
            return 10 - depth
        return depth - 10
    if maximising:
        best = -100
        for m in p.moves:
            best = max(best, value(p.play(m), alpha, beta, False, me, depth + 1))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best
    best = 100
    for m in p.moves:
        best = min(best, value(p.play(m), alpha, beta, True, me, depth + 1))
        beta = min(beta, best)
        if alpha >= beta:
            break
    return best

def player(p):
    best, choice = -100, p.moves[0]
    for m in p.moves:
        v = value(p.play(m), best, 100, False, p.turn, 1)
        if v > best:
            best, choice = v, m
    return choice
"""

WITH_A_TABLE = """
table = {}

def negamax(p, alpha, beta):
    if p.outcome:
        return -1 if p.outcome.winner else 0
    floor = alpha
    if p in table:
        v, flag = table[p]
        if flag == "exact":
            return v
        if flag == "lower" and v >= beta:
            return v
        if flag == "upper" and v <= alpha:
            return v
    best = -9
    for m in p.moves:
        best = max(best, -negamax(p.play(m), -beta, -alpha))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    table[p] = best, ("upper" if best <= floor else "lower" if best >= beta else "exact")
    return best

def player(p):
    return max(p.moves, key=lambda m: -negamax(p.play(m), -9, 9))
"""

# A pattern, what replaces it, and the diagnosis that is true of it, if any is.
SLIPS = [
    (r"\bmax\(", "min(", "sign"),
    (r"\bmin\(", "max(", "sign"),
    (">=", "<=", None),
    ("<=", ">=", None),
    (">=", ">", None),
    ("<=", "<", None),
    (" > ", " >= ", "root_tie"),
    (" > ", " < ", "sign"),
    ("==", "!=", "sign"),
    ("True", "False", "sign"),
    ("False", "True", "sign"),
    (r"(?<=[ (])-(?=\w)", "", "sign"),
    (r"\b0\b(?!\])", "10", "draw"),
    (r"-?100|-9", "0", None),
    ("floor else", "alpha else", None),
    ("10 - depth", "depth - 10", "sign"),
    ("depth - 10", "10 - depth", "sign"),
    (r"\), alpha, beta", "), beta, alpha", None),
    ("-beta, -alpha", "-alpha, -beta", None),
    ("-beta, -alpha", "alpha, beta", "sign"),
    ("== me", "== p.turn", "sign"),
    ("== me", '== "X"', "sign"),
    ("in p.moves:", "in p.moves[:3]:", None),
    ("break\n        return best", "break\n            return best", None),
    ("break\n    return best", "break\n        return best", None),
    ("best, choice = v, m", "choice = m", None),
    ('"lower" and v >= beta', '"lower"', None),
]


def main():
    tally = Counter()
    for source in (WITH_A_FLAG, WITH_A_TABLE):
        for pattern, slip, truth in SLIPS:
            for found in re.finditer(pattern, source):
                broken = source[: found.start()] + slip + source[found.end() :]
                line = broken.splitlines()[broken[: found.start()].count("\n")].strip()
                program = {}
                exec(broken, program)
                report = nf.check(program["player"], progress=False)
                in_the_table = "flag" in line or "table" in line
                if report.passed:
                    verdict = "still plays correctly"
                elif report.mistake is None:
                    verdict = "not known"
                elif report.mistake in ("cached_bounds" if in_the_table else truth, "exception"):
                    verdict = "named rightly"
                else:
                    verdict = "named wrongly"
                    print(f"{line}\n    {report.diagnosis}")
                tally[verdict] += 1
    print(f"{tally.total()} programs:", ", ".join(f"{n} {what}" for what, n in tally.most_common()))


if __name__ == "__main__":
    main()
