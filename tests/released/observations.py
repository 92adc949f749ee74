"""What the public names answer, as plain data. It uses nothing private, so any release runs it.

The files in data/ were written by commit 5d49f71, with `python -m tests.released.observations`.
They are never written again: a later release must match them.
"""

import hashlib
import inspect
import json
import pickle
import random
from dataclasses import dataclass
from pathlib import Path

import ninefold as nf

DATA = Path(__file__).with_name("data")
TREE = nf.Tree([[3, [12, 1], 8], [2, 4, 6], [14, 5, 2]])


@dataclass(frozen=True)
class Nim:
    stones: int
    turn: str = "Red"

    @property
    def moves(self):
        return range(1, min(3, self.stones) + 1)

    @property
    def outcome(self):
        return None if self.stones else nf.Outcome(self.play(0).turn)

    def play(self, move):
        return Nim(self.stones - move, "Blue" if self.turn == "Red" else "Red")


def random_game(start, seed, most=None):
    chance, game = random.Random(seed), nf.Game(start, x="Zoë", o="Computer (level 2)")
    while game.outcome is None and len(game.moves) != most:
        moves = game.position.moves
        game.play(moves[int(chance.random() * len(moves))])
    return game


def games():
    looked_back = random_game(nf.Ultimate(), 5, 12)
    looked_back.go_to(7)
    return {
        "ultimate": random_game(nf.Ultimate(), 3),
        "ultimate-options": random_game(nf.Ultimate("draw", "both"), 4),
        "ultimate-from-a-position": random_game(nf.Ultimate().play("e5", "d6"), 1, 9),
        "ultimate-looked-back": looked_back,
        "classic": random_game(nf.Classic(), 2),
        "four": random_game(nf.Classic(4), 1),
        "gomoku": random_game(nf.Classic(15, 5), 0, 10),
        "tree": random_game(TREE, 1),
    }


def positions():
    played = games()
    ultimate = played["ultimate"].positions
    return {
        "3x3": nf.Classic().play("a3", "b2"),
        "4x4": played["four"].positions[3],
        "7x7": random_game(nf.Classic(7, 4), 1, 4).position,
        "opening": ultimate[4],
        "middle": ultimate[30],
        "free": ultimate[51],
        "ending": ultimate[-5],
        "tree": TREE,
        "nim": Nim(9),
        "long nim": Nim(70),
    }


def digest(text):
    return hashlib.sha256(str(text).encode()).hexdigest()[:16]


def scored(score):
    return [score.value, score.result, score.plies, score.source, str(score)]


def searches(position):
    for options in ({}, {"prune_on_equal": False, "fail_soft": False}, {"table": True}):
        search = nf.alphabeta(position, 2 if len(position.moves) > 9 else 3, **options)
        yield repr(search), scored(search.score), search.best_line, search.counts
        yield digest([step.sentence for step in search.steps]), digest(search.records())
        yield digest([(step.kind, step.best, step.alpha, step.beta) for step in search.steps])
        yield digest(list(map(repr, search))), digest(search.to_dot(negamax=True))
    yield repr(nf.compare(nf.minimax(position, 2), nf.alphabeta(position, 2)))
    yield repr(nf.evaluate(position))
    yield nf.alphabeta(position, 2, lambda p: len(p.moves)).value


def heatmaps(position):
    ours = isinstance(position, nf.Classic | nf.Ultimate)
    for options in ({}, {"depth": 2}, {"depth": 5, "engine": True})[: 3 if ours else 2]:
        heat = nf.heatmap(position, **options)
        yield repr(heat), heat.depth, heat.exact, heat.caption, heat.best, scored(heat.score)
        yield [(move, heat.lines[move], heat.nodes[move], heat[move].value) for move in heat]
        yield heat.layers, [repr(heat.layer(name)) for name in heat.layers if ours and options]
    if isinstance(position, nf.Ultimate):
        forcing = nf.forcing(position, 3)
        yield repr(forcing), list(map(repr, forcing.values())), forcing.board_costs


def decisions(position):
    for level in range(1, 8):
        # On a large board the engine plays by the clock from level 3.
        for seed in range(3 if level < 3 or len(position.moves) < 40 else 0):
            computer = nf.Computer(level, seed)
            computer.new_game(nf.Game(position))
            decision = computer.think(position)
            yield decision.move, scored(decision.score), decision.depth, decision.source
            if not seed:
                search, note = decision.explain()
                yield repr(search), note


def analyses(position):
    engine = nf.Engine()
    yield repr(engine.analyse(position, depth=4)), repr(engine.analyse(position, nodes=900))
    yield [repr(each) for each in engine.score_moves(position, depth=3).values()]


def reviews():
    for name in ("classic", "four", "ultimate"):
        review = nf.review(games()[name], 2, engine=False, progress=False)
        yield repr(review), [verdict.reason for verdict in review.verdicts], review.outlook


def classroom():
    for seed in (0, 1, 2024, "Zoë"):
        for shape in ((3, 2, 2), (2, 3), (2, 2, 2, 2)):
            exercise = nf.exercise(shape, seed)
            yield repr(exercise.tree), repr(exercise.mark({"A": 3}, []))
    yield repr(nf.check(lambda position: position.moves[0], progress=False))
    yield repr(nf.trace(lambda p: min(p.moves, key=lambda m: len(p.play(m).moves)), nf.Classic()))
    yield [(puzzle.position.text, puzzle.solution) for puzzle in nf.find_puzzles(2, seed=1)]


def questions():
    """Each question's name, and a function that answers it."""
    asked = {"reviews": reviews, "classroom": classroom}
    for name, position in positions().items():
        for ask in (searches, heatmaps, decisions, analyses):
            asked[f"{ask.__name__} of {name}"] = lambda ask=ask, p=position: ask(p)
    return asked


def answer(ask):
    # Rounded, since the last digit of a tanh differs between machines.
    return json.loads(json.dumps(list(ask())), parse_float=lambda digits: round(float(digits), 9))


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]


def specimens():
    """One of each kind of object that the reference describes."""
    position = nf.Ultimate().play("e5")
    search, heat = nf.alphabeta(position, 2), nf.heatmap(position, 2)
    review, exercise = nf.review(games()["classic"], progress=False), nf.exercise()
    report = nf.check(lambda p: p.moves[0], [nf.parse("XX.OO.X..")], progress=False)
    players = dict.fromkeys("ab", nf.Computer(1))
    results = nf.tournament(players, nf.Classic(), games=2, seconds=60, progress=False)
    return {
        "Ultimate": position,
        "Classic": nf.Classic(),
        "Tree": TREE,
        "Outcome": nf.Outcome(None),
        "Game": nf.Game(),
        "Score": search.score,
        "evaluation": nf.evaluate(position),
        "search": search,
        "node": search.root,
        "step": search.steps[0],
        "comparison": nf.compare(search, search),
        "Engine": nf.Engine(),
        "analysis": nf.solve(TREE),
        "heatmap": heat,
        "layer": heat.layer("value"),
        "forcing": heat.forcing(),
        "breakdown": heat.forcing()["d6"],
        "review": review,
        "verdict": review.verdicts[0],
        "puzzle": nf.puzzles()[0],
        "Computer": nf.Computer(),
        "Program": nf.Program(["env"]),
        "decision": nf.Computer(1).think(position),
        "report": report,
        "failure": report.failures[0],
        "trace": nf.trace(lambda p: p.moves[0], TREE),
        "exercise": exercise,
        "marking": exercise.mark(),
        "results": results,
        "standing": results.standings[0],
        "played": results.games[0],
        "head to head": results.head_to_head("a", "b"),
        "game widget": nf.play(),
        "Board": nf.Board(),
        "explorer": nf.explore(search),
        "heatmap widget": heat.widget(),
        "review widget": review.widget(),
        "puzzle widget": nf.puzzles().widget(),
        "exercise widget": exercise.widget(),
        "results widget": results.widget(),
    }


def members(specimen, names):
    """The parameters of each method, the default of each plain trait, and None for the rest."""
    found = {}
    for name in names:
        value = getattr(specimen, name)
        is_plain_trait = hasattr(specimen, "traits") and isinstance(value, bool | float | str)
        found[name] = parameters(value) if inspect.ismethod(value) else None
        if is_plain_trait:
            found[name] = repr(value)
    return found


def write():
    import re

    import ipywidgets

    manual = " ".join(page.read_text("utf-8") for page in Path("docs").glob("*.md"))
    manual += " ".join(lesson.read_text("utf-8") for lesson in Path("notebooks").glob("*.ipynb"))
    named = set(re.findall(r"(?<=[`.])[a-z][a-z_]*", manual))
    inherited = set(dir(ipywidgets.DOMWidget)) - {"close"}
    surface = {
        "functions": {
            name: parameters(thing)
            for name in nf.__all__
            if name != "Position"
            and not (isinstance(thing := getattr(nf, name), type) and issubclass(thing, Exception))
        },
        "names": sorted(nf.__all__),
        "members": {
            kind: members(each, sorted(named.intersection(dir(each)) - inherited - {"diagram"}))
            for kind, each in specimens().items()
        },
    }
    answers = {name: answer(ask) for name, ask in questions().items()}
    lines = {name: [p.text for p in game.positions[::9]] for name, game in games().items()}
    for name, data in (("surface", surface), ("answers", answers), ("position-lines", lines)):
        rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
        (DATA / f"{name}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
    for name, game in games().items():
        game.save(DATA / f"{name}.txt")
    narrowed = nf.Computer(2, 0).think(games()["gomoku"].position).explain()[0].position
    for protocol in (2, 5):
        saved = {"games": games(), "narrowed": narrowed}
        (DATA / f"protocol-{protocol}.pickle").write_bytes(pickle.dumps(saved, protocol))


if __name__ == "__main__":
    write()
