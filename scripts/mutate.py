"""Mutation testing with mutmut, in a scratch copy. Needs `pip install -e '.[test,mutate]'`.

    python -m scripts.mutate [TARGET]...    (default: every target in mutate.toml)

Every mutant that the tests miss needs a new test, or its reason under its target.
The script prints those with neither, and reasons that no mutant needs any more, and then fails.
"""

import ast
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import click
from msgspec import Struct, convert

ROOT = Path(__file__).resolve().parent.parent
SERVER = "src/gamenight/server"
CAUGHT = {"killed", "timeout"}


class Equivalent(Struct):
    """A mutant that behaves as the original does. `line` is part of its changed line."""

    function: str
    line: str
    reason: str

    def covers(self, mutant: "Mutant") -> bool:
        return self.function == mutant.function and self.line in mutant.line


class Target(Struct):
    sources: list[str]
    tests: list[str]
    equivalent: list[Equivalent] = []


class Mutant(Struct):
    function: str
    line: str
    diff: str


TARGETS = convert(
    tomllib.loads((ROOT / "scripts/mutate.toml").read_text("utf-8")), dict[str, Target]
)


def lay_out(scratch: Path, target: Target) -> None:
    """Copy the project, with its three folders merged into the `src` that mutmut expects."""
    skip = shutil.ignore_patterns("__pycache__", "node_modules")
    for part in ("schemas", "server", "clients"):
        shutil.copytree(ROOT / part, scratch / "src", ignore=skip, dirs_exist_ok=True)
    for folder in ("tests", "bench"):
        shutil.copytree(ROOT / folder, scratch / folder, ignore=skip)
    sources = [f"{SERVER}/{source}" for source in target.sources]
    for source in sources:
        for path in scratch.glob(source):
            path.write_text(undecorate_properties(path.read_text("utf-8")), "utf-8")
    config = {
        "source_paths": ["src"],
        "only_mutate": sources,
        "also_copy": ["bench"],
        "pytest_add_cli_args_test_selection": target.tests,
        "use_git_change_detection": False,
    }
    lines = [f"{key} = {json.dumps(value)}" for key, value in config.items()]
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    (scratch / "pyproject.toml").write_text("\n".join([project, "[tool.mutmut]", *lines]), "utf-8")


def undecorate_properties(source: str) -> str:
    """Spell each `@property` as `name = property(name)`, since mutmut skips decorated functions."""
    module = ast.parse(source)
    for class_ in (node for node in module.body if isinstance(node, ast.ClassDef)):
        for method in [node for node in class_.body if isinstance(node, ast.FunctionDef)]:
            if [ast.unparse(decorator) for decorator in method.decorator_list] == ["property"]:
                method.decorator_list = []
                class_.body += ast.parse(f"{method.name} = property({method.name})").body
    return ast.unparse(module)


def mutmut(*arguments: str) -> str:
    done = subprocess.run(
        [sys.executable, "-m", "mutmut", *arguments], capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise click.ClickException(f"mutmut failed:\n{done.stdout[-4000:]}{done.stderr}")
    return done.stdout


def describe(name: str) -> Mutant:
    """Name a mutant by its function and its text, which outlast mutmut's numbering."""
    from mutmut.mutation.diff_apply import get_diff_for_mutant  # Only works in the scratch copy.

    module, _, mangled = name.partition("__mutmut_")[0].rpartition(".")
    diff = get_diff_for_mutant(name, path=f"src/{module.replace('.', '/')}.py")
    function = mangled[2:].replace("ǁ", ".")
    changes = [line for line in diff.splitlines() if line.startswith(("+ ", "- "))]
    line = " ".join(" ".join(changes).split())
    return Mutant(f"{module.rpartition('.')[2]}.{function}", line, diff)


def run(target: Target, jobs: int) -> tuple[Counter[str], list[Mutant]]:
    """How many mutants met each fate, and those that the tests miss."""
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        lay_out(Path(scratch), target)
        mutmut("run", "--max-children", str(jobs))
        results = [
            line.strip().split(": ") for line in mutmut("results", "--all", "true").splitlines()
        ]
        fates = Counter(status for _, status in results)
        return fates, [describe(name) for name, status in results if status not in CAUGHT]


def complaints(target: Target, survivors: list[Mutant]) -> Iterator[str]:
    for mutant in survivors:
        if not any(equivalent.covers(mutant) for equivalent in target.equivalent):
            yield f"Needs a test or a reason: {mutant.function}\n{mutant.diff}"
    for equivalent in target.equivalent:
        if not any(map(equivalent.covers, survivors)):
            yield f"No mutant needs this reason: {equivalent.function}: {equivalent.line}"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--jobs", default=2, show_default=True, help="Mutants to test at once.")
def main(names: tuple[str, ...], jobs: int) -> None:
    """Check that the tests notice every small change to the rules."""
    failed = False
    for name in names or TARGETS:
        fates, survivors = run(TARGETS[name], jobs)
        for complaint in complaints(TARGETS[name], survivors):
            click.echo(complaint)
            failed = True
        click.echo(f"{name}: " + ", ".join(f"{count} {fate}" for fate, count in fates.items()))
    sys.exit(failed)


if __name__ == "__main__":
    main()
