import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from gamenight.cli.serve import serve
from gamenight.cli.serve_ssh import serve_ssh


@pytest.mark.parametrize(
    ("address", "command"),
    [("example.org:2222", "ssh -t -p 2222 example.org"), ("[2001:db8::1]", "ssh -t 2001:db8::1")],
)
def test_the_doors_address_becomes_the_command_to_paste(address, command):
    assert (
        serve.make_context("serve", [f"--ssh-address={address}"]).params["ssh_address"] == command
    )


@pytest.mark.parametrize(
    "flag",
    [
        "--ssh-address=a;b",
        "--ssh-address=-oX",
        "--ssh-address=a:0",
        "--install-from=https://a:b@example.org/c",
    ],
)
def test_an_invitation_takes_no_shell_syntax_and_no_password(flag):
    with pytest.raises(click.BadParameter, match="it should"):
        serve.make_context("serve", [flag])


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("gamenight.cli.serve_ssh.find_spec", lambda _: None)
    assert "gamenight[ssh]" in CliRunner().invoke(serve_ssh).output


def test_neither_the_help_nor_a_guests_process_imports_asyncssh():
    modules = "gamenight.cli.serve_ssh, gamenight.clients.ssh.guest"
    check = f"import sys, {modules}; sys.exit('asyncssh' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
