"""The mutants of a module. mutmut makes them, and each can replace its function in memory."""

import ast
import inspect
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from difflib import unified_diff
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import FunctionType
from typing import Any
from warnings import catch_warnings

import mutmut
from msgspec import Struct, json
from mutmut.configuration import config
from mutmut.mutation.file_mutation import create_mutations, deep_replace

KEPT = Path(__file__).resolve().parents[2] / "mutants"
"""What one run leaves for the next. It can be deleted."""


class Mutant(Struct, frozen=True):
    """`original` and `mutated` are the function's source, with each statement on one line."""

    module: str
    qualname: str
    original: str
    mutated: str
    lines: frozenset[int]
    """Where the first changed statement stands in the module's file."""

    @property
    def function(self) -> str:
        return f"{self.module.rpartition('.')[2]}.{self.qualname}"

    @property
    def change(self) -> str:
        """It reads "- old line + new line"."""
        diff = unified_diff(self.original.splitlines(), self.mutated.splitlines(), n=0)
        changed = (line for line in list(diff)[2:] if not line.startswith("@@"))
        return " ".join(f"{line[0]} {line[1:].strip()}" for line in changed)

    @property
    def key(self) -> str:
        """It stays the same for as long as the function does."""
        return _digest(f"{self.module} {self.original} {self.mutated}")

    def apply(self) -> None:
        """Change the function object itself, so that every reference to it gets the mutant."""
        owner: Any = sys.modules[self.module]
        scope: dict[str, FunctionType] = {}
        exec(f"from __future__ import annotations\n{self.mutated}", vars(owner), scope)
        for name in self.qualname.split("."):
            owner = vars(owner)[name]
        function = inspect.unwrap(getattr(owner, "fget", owner))  # Past a property or a cache.
        with catch_warnings(action="ignore"):  # A mutant may have lost its only `yield`.
            for part in ("__code__", "__defaults__", "__kwdefaults__"):
                setattr(function, part, getattr(scope[name], part))


def mutants_of(module: str, source: str) -> Iterator[Mutant]:
    for qualname, function in _functions(ast.parse(source)):
        function.decorator_list = []  # mutmut skips decorated functions.
        original = ast.unparse(function)
        file_lines = _file_lines(function, original)
        for mutated in _variants(original):
            lines = file_lines[_first_change(original, mutated)]
            yield Mutant(module, qualname, original, mutated, frozenset(lines))


def _variants(function: str) -> list[str]:
    """Making them is slow, so they are kept for the next run."""
    kept = KEPT / "variants" / _digest(f"{mutmut.__version__} {function}")
    if not kept.exists():
        _configure_mutmut()
        tree, mutations, *_ = create_mutations("", function)
        made = [deep_replace(tree, m.original_node, m.mutated_node).code for m in mutations]
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(json.encode(made))
    return json.decode(kept.read_bytes(), type=list[str])


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


@cache
def _configure_mutmut() -> None:
    """mutmut reads its settings once, and wants a folder of sources even if it gets none."""
    with tempfile.TemporaryDirectory() as empty, chdir(empty):
        Path("src").mkdir()
        config()


def _functions(parent: ast.Module | ast.ClassDef) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in parent.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from ((f"{node.name}.{name}", method) for name, method in _functions(node))


def _file_lines(function: ast.FunctionDef, unparsed: str) -> dict[int, set[int]]:
    """The lines of the file that each unparsed line came from. The signature stands for all."""
    lines: dict[int, set[int]] = {}
    for real, copy in zip(ast.walk(function), ast.walk(ast.parse(unparsed).body[0]), strict=True):
        if hasattr(real, "lineno") and hasattr(copy, "lineno"):
            lines.setdefault(copy.lineno, set()).add(real.lineno)
    lines[1] = set().union(*lines.values())
    return lines


def _first_change(original: str, mutated: str) -> int:
    pairs = zip(original.splitlines(), [*mutated.splitlines(), None], strict=False)
    return next((number for number, (old, new) in enumerate(pairs, 1) if old != new), 1)
