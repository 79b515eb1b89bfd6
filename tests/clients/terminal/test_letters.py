from gamenight.clients.terminal.games.shut_the_box.pieces import LEVER_KEYS
from gamenight.clients.terminal.letters import Letter


def test_a_lever_shares_its_key_only_with_a_move_of_the_other_game():
    assert set(LEVER_KEYS.values()) & set(Letter) == {Letter.ASK_OR_ANSWER}
