from gamenight.clients.room_words import rules
from gamenight.clients.words import Words
from gamenight.schemas.kenneth import KennethSettings


def test_only_a_chosen_setting_adds_rules_and_a_players_text_never_does():
    def count(**settings):
        return len(rules("kenneth", KennethSettings(**settings), Words()))

    assert count(alias="classic") == count() < count(rules="classic")
