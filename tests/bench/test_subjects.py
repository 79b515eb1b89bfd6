import os
import subprocess
import sys

import pytest

from bench.harness import BenchError, subjects


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A repository whose one commit has a server that says so when it is imported."""
    root = tmp_path / "clone"
    for source in subjects.SOURCES:
        (root / source).mkdir(parents=True)
        (root / source / "README").touch()
    old = root / "server" / "gamenight" / "server"
    old.mkdir(parents=True)
    (old / "__init__.py").write_text("print('as it was')")
    git = ["git", "-C", root, "-c", "user.name=Tester", "-c", "user.email=tester@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Old", "--no-gpg-sign"]):
        subprocess.run([*git, *command], check=True)
    (old / "__init__.py").unlink()
    monkeypatch.setattr(subjects, "ROOT", root)


def test_a_commits_code_is_found_before_the_installed_code(clone, tmp_path):
    environment = os.environ | {"PYTHONPATH": subjects.import_path_at("HEAD", tmp_path)}
    command = [sys.executable, "-c", "import gamenight.server"]
    assert subprocess.check_output(command, env=environment, text=True) == "as it was\n"


def test_a_commit_that_does_not_exist_is_named(clone, tmp_path):
    with pytest.raises(BenchError, match="no-such-commit"):
        subjects.import_path_at("no-such-commit", tmp_path)
