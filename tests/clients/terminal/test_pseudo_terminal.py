"""The real program, in a real pseudo-terminal."""

import re
import sys

import pytest

from tests.support.pseudo_terminal import PseudoTerminal
from tests.support.server import GAMENIGHT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals.")

COLOUR = r"\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7]|10[0-7])(;\d+)*m"


def test_a_whole_round_is_played_without_colour_and_the_terminal_is_left_as_found(shared_server):
    with PseudoTerminal([*GAMENIGHT, "play", "--url", shared_server.url], NO_COLOR="1") as terminal:
        terminal.expect("Host Shut the Box")
        terminal.type("2Žofie\r")
        room = terminal.expect(r"(?s)Room (\w+).*s Start the round")[1]
        terminal.type("s")
        while terminal.expect("Space Roll|e Review")[0] != "e Review":
            terminal.type(" ")
            if terminal.expect("Another way|e Review")[0] != "e Review":
                terminal.type("\x1b[B\r")
        terminal.expect("Žofie wins")
        terminal.type("q")
        assert terminal.wait() == 0
        assert terminal.modes_are_restored

    assert not re.search(COLOUR, terminal.output)
    assert f"\x1b]0;Your turn - Room {room} - gamenight\x1b\\\a" in terminal.output
    assert terminal.output.rindex("\x1b[23;0t") > terminal.output.rindex("\x1b]0;")
    for mode in set(re.findall(r"\x1b\[\?(1049|100\d|2004)h", terminal.output)):
        assert terminal.output.rindex(f"?{mode}l") > terminal.output.rindex(f"?{mode}h")
    assert terminal.output.rindex("?25h") > terminal.output.rindex("?25l")
    assert terminal.output.rstrip().endswith(f'play {shared_server.url}/{room} --name "Žofie"')


def test_a_wrong_code_ends_in_one_sentence_and_a_failure(shared_server):
    with PseudoTerminal([*GAMENIGHT, "watch", f"{shared_server.url}/BBBBB"]) as terminal:
        assert terminal.wait() == 1
    assert re.search(COLOUR, terminal.output)
    assert terminal.output.rstrip().endswith("Check the code on the host’s screen.")


def test_told_to_end_it_still_puts_the_terminal_back():
    with PseudoTerminal([*GAMENIGHT, "play"]) as terminal:
        terminal.expect("q Quit")
        terminal.process.terminate()
        terminal.wait()
        assert terminal.modes_are_restored
