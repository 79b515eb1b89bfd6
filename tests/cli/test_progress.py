import sys

from gamenight.cli.progress import progress_bar


def show_half():
    with progress_bar() as progress:
        progress("Comparing with [night].jsonl", 1, 2)


def test_progress_is_shown_on_a_terminal_and_nowhere_else(capsys, monkeypatch):
    show_half()
    assert capsys.readouterr() == ("", "")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    show_half()
    output, shown = capsys.readouterr()
    assert (output, "[night].jsonl" in shown, "50%" in shown) == ("", True, True)
