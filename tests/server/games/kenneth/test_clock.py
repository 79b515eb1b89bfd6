"""The round's clock, and the host's pause."""

import msgspec
import pytest

from gamenight.schemas import kenneth as wire
from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import Accuse, Ask, Clock, Guess, Pause, SkipTurn, Unpause, Vote
from tests.server.games.kenneth.rounds import MINUTE, dealt
from tests.support.table import ANN, BOB, CAT, DAN


@pytest.mark.parametrize(
    ("settings", "minutes"), [({}, 8), ({"minutes": 1}, 1), ({"minutes": 20}, 20)]
)
def test_a_round_lasts_its_minutes(settings, minutes):
    table = dealt(**settings)
    assert table.shown.clock == Clock(ends_at=table.now + minutes * MINUTE)
    table.wait(minutes * 60 - 0.001)
    assert not table.view(ANN).over
    table.wait(0.001)
    assert table.shown.outcome == "clock"


@pytest.mark.parametrize("minutes", [0, 21])
def test_a_round_lasts_1_to_20_minutes(minutes):
    with pytest.raises(msgspec.ValidationError, match="minutes"):
        msgspec.convert({"minutes": minutes}, wire.KennethSettings)


def test_the_host_pauses_and_resumes_the_clock():
    table = dealt()
    assert table.actions(ANN)[-2:] == [Pause(), SkipTurn()]
    table.wait(60)
    table.act(ANN, Pause())
    assert table.notices == (wire.ClockPaused(),)
    table.wait(3600)
    assert table.shown.clock == Clock(left_ms=7 * MINUTE, paused=True)
    assert table.actions(ANN)[-2:] == [Unpause(), SkipTurn()]
    table.act(ANN, Unpause())
    assert table.notices == (wire.ClockUnpaused(),)
    assert table.shown.clock == Clock(ends_at=table.now + 7 * MINUTE)


def test_only_the_host_works_the_clock_and_a_second_tap_does_nothing():
    table = dealt()
    assert table.refusal(BOB, Pause()) == ErrorCode.NOT_HOST
    assert table.refusal(ANN, Unpause()) == ErrorCode.NOT_OFFERED
    table.act(ANN, Pause())
    assert table.refusal(BOB, Unpause()) == ErrorCode.NOT_HOST
    assert table.refusal(ANN, Pause()) == ErrorCode.NOT_OFFERED


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_play_goes_on_in_a_pause_and_a_failed_vote_does_not_end_it(rules):
    table = dealt(kenneth=DAN, rules=rules)
    table.act(ANN, Pause())
    table.act(ANN, Ask(BOB))
    assert Ask(CAT) in table.actions(BOB)
    assert Guess(0) in table.actions(DAN)
    table.act(BOB, Accuse(DAN))
    table.act(CAT, Vote(False))
    assert table.shown.clock == Clock(left_ms=8 * MINUTE, paused=True)


def test_a_pause_during_a_vote_holds_the_clock_after_it_but_not_the_voter():
    table = dealt()
    table.act(ANN, Accuse(DAN))
    table.act(ANN, Pause())
    table.wait(60)
    assert table.shown.ballot is None
    assert table.shown.clock == Clock(left_ms=8 * MINUTE, paused=True)


def test_resuming_during_a_vote_starts_the_clock_only_after_it():
    table = dealt()
    table.act(ANN, Pause())
    table.act(ANN, Accuse(DAN))
    table.act(ANN, Unpause())
    table.wait(30)
    assert table.shown.clock == Clock(left_ms=8 * MINUTE)
    table.act(BOB, Vote(False))
    assert table.shown.clock == Clock(ends_at=table.now + 8 * MINUTE)
