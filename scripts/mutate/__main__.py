"""Mutation testing of the rules. Needs `pip install -e '.[test,mutate]'`, and a system with fork.

    python -m scripts.mutate [TARGET]...    (default: every target in scripts/mutate.toml)

Every mutant that the tests miss needs a new test, or its reason under its target.
The script prints those with neither, and reasons that no mutant needs any more, and then fails.
To check a new test on just the mutants that were missed, add `--resume --tests ITS_FILE`.
"""

import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest
from hypothesis import Phase, settings
from msgspec import Struct, convert

from scripts.mutate.mutants import KEPT, Mutant, mutants_of
from scripts.mutate.trials import Trials

ROOT = Path(__file__).resolve().parents[2]
PYTEST_FLAGS = [
    "-qq",
    "--disable-warnings",
    "--capture=sys",
    "--override-ini=tmp_path_retention_policy=failed",
]


class Equivalent(Struct):
    """A mutant that behaves as the original does. `line` is part of its change."""

    function: str
    line: str
    reason: str

    def covers(self, mutant: Mutant) -> bool:
        return self.function == mutant.function and self.line in mutant.change


class Target(Struct):
    sources: list[str]
    tests: list[str]
    equivalent: list[Equivalent] = []

    def files(self) -> dict[str, Path]:
        """Each module's file, by the module's name."""
        server = ROOT / "server"
        files = (file for glob in self.sources for file in server.glob(f"gamenight/server/{glob}"))
        return {".".join(f.relative_to(server).with_suffix("").parts): f for f in sorted(files)}

    def excuses(self, mutant: Mutant) -> bool:
        return any(equivalent.covers(mutant) for equivalent in self.equivalent)


TARGETS = convert(
    tomllib.loads((ROOT / "scripts/mutate.toml").read_text("utf-8")), dict[str, Target]
)


def check(name: str, jobs: int, resume: bool, tests: tuple[str, ...]) -> bool:
    """Try a target's mutants, and say whether each was caught or has its reason."""
    target, keys_file = TARGETS[name], KEPT / name
    files = target.files()
    mutants = [m for module, f in files.items() for m in mutants_of(module, f.read_text("utf-8"))]
    known = set(keys_file.read_text("utf-8").split()) if resume and keys_file.exists() else set()
    missed: list[Mutant] = []
    with keys_file.open("a" if resume else "w", buffering=1, encoding="utf-8") as keys:

        def record(mutant: Mutant, is_caught: bool) -> None:
            if is_caught:
                keys.write(f"{mutant.key}\n")
                return
            missed.append(mutant)
            if not target.excuses(mutant):
                click.echo(f"Needs a test or a reason: {mutant.function}: {mutant.change}")

        trials = Trials(files, [m for m in mutants if m.key not in known], jobs, record)
        if pytest.main([*PYTEST_FLAGS, *(tests or target.tests)], plugins=[trials]):
            raise click.ClickException(f"The tests of {name} did not run to the end.")
    needless = [e for e in target.equivalent if not any(map(e.covers, missed))]
    for equivalent in needless:
        click.echo(f"No mutant needs this reason: {equivalent.function}: {equivalent.line}")
    caught, excused = len(mutants) - len(missed), sum(map(target.excuses, missed))
    click.echo(f"{name}: {len(mutants)} mutants, {caught} caught, {excused} with a reason")
    return excused == len(missed) and not needless


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--jobs", default=2, show_default=True, help="Mutants to test at once.")
@click.option("--resume", is_flag=True, help="Pass over the mutants that earlier runs caught.")
@click.option("--tests", multiple=True, metavar="PATH", help="Run these in place of a target's.")
def main(names: tuple[str, ...], jobs: int, resume: bool, tests: tuple[str, ...]) -> None:
    """Check that the tests notice every small change to the rules."""
    if len(names) == 1:
        # Any failing example will do, so none is shrunk.
        settings.register_profile("unshrunk", phases=[Phase.explicit, Phase.generate])
        settings.load_profile("unshrunk")
        sys.exit(not check(names[0], jobs, resume, tests))
    # pytest can run only once in a process.
    flags = [f"--jobs={jobs}", *["--resume"] * resume, *(f"--tests={path}" for path in tests)]
    command = [sys.executable, "-m", "scripts.mutate", *flags]
    sys.exit(max(subprocess.call([*command, name]) for name in names or TARGETS))


if __name__ == "__main__":
    main()
