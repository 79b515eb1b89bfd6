import pytest

from gamenight.clients.typed_settings import check_settings_taken, with_setting
from gamenight.clients.words import Words
from gamenight.schemas.room import Configure
from tests.support.cue_rounds import whole_view
from tests.support.table import ANN, KENNETH, Table, refusal_of


@pytest.mark.parametrize(("name", "typed"), [("cue_cards", "on"), ("kenneths", "2")])
def test_a_setting_that_an_older_server_left_out_is_named(name, typed):
    table = Table(KENNETH)
    wanted = Configure(with_setting(KENNETH, table.lobby.settings, name, typed))
    refusal = refusal_of(check_settings_taken, wanted, whole_view(table, ANN))
    assert f"too old to have the setting {name}." in Words().error(refusal)
    table.act(ANN, wanted)
    check_settings_taken(wanted, whole_view(table, ANN))
