"""Imports run one way. Those inside functions and those for type checking count too."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import histnorm

PACKAGE = Path(histnorm.__file__).parent

# A part imports only from the layers above its own, so never from its neighbours.
LAYERS = [
    {"support"},
    {"text"},
    {"models"},
    {"strings"},
    {"languages"},
    {"normalisers", "taggers", "formats"},
    {"pipelines", "review", "search", "evaluation", "toolkit"},
    {"runs", "fitting"},
    {"cli"},
]
DEPTHS = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def imports():
    """Each module's part of the package, with each dotted name that it imports.

    The list of public names and the scripts stand outside the layers.
    """
    for path in sorted(PACKAGE.rglob("*.py")):
        if path == PACKAGE / "__init__.py" or path.name == "__main__.py":
            continue
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((part, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from ((part, f"{node.module}.{alias.name}") for alias in node.names)


def test_imports_run_one_way():
    names = [(part, name.split(".")) for part, name in imports()]
    edges = {(part, name[1]) for part, name in names if name[0] == "histnorm"}
    edges = {(part, used) for part, used in edges if used not in (part, "__version__")}

    assert {(part, used) for part, used in edges if DEPTHS[used] >= DEPTHS[part]} == set()
    assert {used for part, used in edges if part == "formats"} <= LAYERS[0] | LAYERS[1]
    assert {part for part, name in names if name[0] == "click"} == {"cli"}
    assert {part for part, name in names if name[0] == "numba"} == {"support"}


def modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        yield ".".join(parts).removesuffix(".__init__"), ast.parse(path.read_bytes())


def test_no_modules_import_each_other_in_a_circle():
    trees = dict(modules())
    graph = {name: set() for name in trees}
    for name, tree in trees.items():
        for node in (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)):
            named = (f"{node.module}.{alias.name}" for alias in node.names)
            graph[name] |= {each if each in trees else node.module for each in named}
    del graph["histnorm"]
    assert list(TopologicalSorter(graph).static_order())


def test_no_class_name_means_two_things():
    classes = (
        node for _, tree in modules() for node in tree.body if isinstance(node, ast.ClassDef)
    )
    names = Counter(node.name.lstrip("_") for node in classes)
    assert [name for name, count in names.items() if count > 1] == []
