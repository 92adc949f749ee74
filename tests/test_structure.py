"""The rules of docs/architecture.md that import-linter cannot state."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

from ninefold.rules.catalogue import GAMES

SOURCE = Path(__file__).parents[1] / "src"
TREES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in SOURCE.rglob("*.py")
}
GAME_CLASSES = {kind.__name__ for game in GAMES for kind in game.__mro__[:-1]} - {"ABC"}
GAME_CLASSES |= {game._rulebook.__name__ for game in GAMES}


def names_in(node):
    return {getattr(each, "id", None) or getattr(each, "attr", None) for each in ast.walk(node)}


def type_tests(tree):
    """The lines that hand a game's class to isinstance, compare with it, or match on it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and names_in(node.func) & {"isinstance", "issubclass"}:
            tested = node.args[1:]
        elif isinstance(node, ast.Compare):
            tested = [each for each in (node.left, *node.comparators) if not has_call(each)]
        elif isinstance(node, ast.Dict):
            tested = [key for key in node.keys if key]
        else:
            tested = [node.cls] if isinstance(node, ast.MatchClass) else []
        if any(names_in(each) & GAME_CLASSES for each in tested):
            yield node.lineno


def has_call(node):
    return any(isinstance(each, ast.Call) for each in ast.walk(node))


def test_the_search_for_type_tests_finds_each_kind():
    code = """
isinstance(p, Classic | nf.Ultimate)
type(p) is Tree
{Ultimate: 1}
match p:
    case GridPosition(): pass
p == Ultimate()
"""
    assert sorted(type_tests(ast.parse(code))) == [2, 3, 4, 6]


def test_only_a_game_s_own_code_tests_a_game_s_type():
    own = {game.__module__.removesuffix(".position") for game in GAMES} | {"ninefold.rules.grid"}
    outside = {name: tree for name, tree in TREES.items() if not name.startswith(tuple(own))}
    assert [(name, line) for name, tree in outside.items() for line in type_tests(tree)] == []


def imports_of(tree):
    """Those inside functions and those for type checkers too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            for alias in node.names:
                module = f"{node.module}.{alias.name}"
                yield module if module in TREES else node.module


def test_no_modules_import_each_other_in_a_circle():
    graph = {name: set(imports_of(tree)) & TREES.keys() for name, tree in TREES.items()}
    assert set(TopologicalSorter(graph).static_order()) == TREES.keys()


def test_widgets_use_no_other_layer_s_private_names():
    widgets = {name: tree for name, tree in TREES.items() if name.startswith("ninefold.widgets")}
    for name, tree in widgets.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and node.attr[0] == "_" != node.attr[-1]:
                owner = ast.unparse(node.value)
                assert owner in ("self", "super()") or node.attr == "_replace", (name, node.lineno)
            elif isinstance(node, ast.ImportFrom):
                assert not any(alias.name[0] == "_" for alias in node.names), (name, node.lineno)
