"""`run.py`, with a real `.venv` and a stand-in for pip."""

import subprocess
import sys
import sysconfig
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

import run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="its .venv holds no links")


@pytest.fixture
def installs(tmp_path, monkeypatch):
    venv, installs, call = tmp_path / ".venv", [], subprocess.call
    monkeypatch.setattr(run, "VENV", venv)
    monkeypatch.setattr(run, "PYTHON", venv / "bin/python")

    def call_without_pip(command, **options):
        if "pip" not in command:
            return call([*command, "--without-pip"] if "venv" in command else command, **options)
        packages = sysconfig.get_path("purelib", "venv", {"base": venv})
        installs.append(venv / packages / "gamenight.pth")
        installs[-1].write_text(str(run.ROOT / "schemas"))
        return 0

    monkeypatch.setattr(subprocess, "call", call_without_pip)
    run.install("")
    return installs


def test_a_sound_venv_is_kept(installs):
    (own_file := run.VENV / "own").touch()
    run.install("")
    run.install("[test]")
    assert (len(installs), own_file.exists()) == (2, True)


def test_only_the_first_install_is_said_to_happen_once(capfd, installs):
    run.install("[ssh]")
    (run.VENV / "installed").write_text("an earlier pyproject.toml")
    run.install("")
    assert capfd.readouterr().err.splitlines() == [
        "Installing gamenight into .venv. This happens once.",
        "Adding the packages for the SSH door to .venv.",
        "Updating gamenight in .venv.",
    ]


def test_a_run_waits_for_another_that_is_installing_and_does_not_repeat_it(installs, monkeypatch):
    stamp, waits = run.VENV / "installed", []
    finished = stamp.read_text()
    stamp.unlink()
    with ExitStack() as other_run:
        other_run.enter_context(run.turn_to_install())

        def let_it_finish(seconds):
            waits.append(seconds)
            stamp.write_text(finished)
            other_run.close()

        monkeypatch.setattr(run, "time", SimpleNamespace(sleep=let_it_finish))
        run.install("")
    assert (len(waits), len(installs)) == (1, 1)


def test_a_venv_whose_python_was_removed_is_made_again(installs, tmp_path):
    for link in run.PYTHON.parent.glob("python*"):
        link.unlink()
        link.symlink_to(tmp_path / "removed")
    run.install("")
    assert (len(installs), run.PYTHON.exists()) == (2, True)


def test_a_venv_whose_python_no_longer_finds_its_packages_is_made_again(installs):
    installs[0].unlink()
    run.install("")
    assert installs[1].exists()
