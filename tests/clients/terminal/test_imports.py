import ast
from graphlib import TopologicalSorter
from pathlib import Path

from gamenight.clients import terminal


def test_the_clients_modules_import_each_other_in_no_circle_even_for_types():
    folder, imports = Path(terminal.__file__).parent, {}
    for path in folder.rglob("*.py"):
        name = ".".join([terminal.__name__, *path.relative_to(folder).with_suffix("").parts])
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        imports[name] = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index(f"{terminal.__name__}.page") < order.index(f"{terminal.__name__}.app")
