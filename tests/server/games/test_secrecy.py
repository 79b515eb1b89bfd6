"""Two rounds that differ in a secret send the same bytes to everyone who is not entitled to it."""

import pytest
from msgspec import structs

from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import KennethError, KennethSettings
from gamenight.server.core import projection
from gamenight.server.games.kenneth import GAME, rules, views
from gamenight.server.runtime.replays import Replays
from tests.server.games.twins import CLAIMANT, VIEWERS, Secrets, overhear
from tests.support.table import ANN, BOB, CAT, DAN, EVE, SPECTATOR

TWINS = {
    "location": (Secrets(place=1), {ANN, BOB, CAT, EVE}),
    "roles": (Secrets(roles=("Cook", "Porter", "Guest", "Singer", "Waiter")), {BOB, CAT}),
    "kenneth": (Secrets(kenneth=CAT), {CAT, DAN}),
}
"""Each differs from `Secrets()` in one thing, which only the players beside it may notice."""

HOUSE_RULES = {
    "none": KennethSettings(),
    "renamed, typed": KennethSettings(alias="Göran", questions="typed"),
    "shortlist": KennethSettings(shortlist=3),
    "classic": KennethSettings(rules="classic"),
    "cue cards": KennethSettings(cue_cards=True),
    "ideas": KennethSettings(suggestions=True),
}


async def who_notices(settings, *twins):
    """For each twin, the viewers whose bytes differ from those of the plain round."""
    plain, plain_ending = await overhear(GAME, settings, Secrets())
    noticed = []
    for secrets in twins:
        heard, ending = await overhear(GAME, settings, secrets)
        assert ending != plain_ending
        noticed.append({viewer for viewer in VIEWERS if heard[viewer] != plain[viewer]})
    return noticed


@pytest.mark.parametrize("settings", HOUSE_RULES.values(), ids=HOUSE_RULES)
async def test_a_secret_reaches_exactly_those_entitled_to_it(settings):
    twins, entitled = zip(*TWINS.values(), strict=True)
    assert await who_notices(settings, *twins) == list(entitled)


async def test_the_twins_catch_a_list_that_starts_with_the_location(monkeypatch):
    def setup(state, honest=views.setup):
        listed = sorted(state.round.locations, key=lambda term: term != state.round.deal.location)
        return structs.replace(honest(state), locations=tuple(listed))

    monkeypatch.setattr(views, "setup", setup)
    assert await who_notices(KennethSettings(), Secrets(place=1)) == [VIEWERS - {CLAIMANT}]


async def test_the_twins_catch_an_error_that_tells_on_kenneth(monkeypatch):
    def accuse(round, accuser, suspect, honest=rules._accuse):
        if accuser in round.have_accused and suspect == round.deal.kenneth:
            raise Refusal(KennethError.NOT_YOURSELF)
        return honest(round, accuser, suspect)

    monkeypatch.setattr(rules, "_accuse", accuse)
    assert await who_notices(KennethSettings(), Secrets(kenneth=CAT)) == [{BOB, CAT, DAN}]


async def test_the_twins_catch_a_claimant_who_is_told_of_the_seats_card(monkeypatch):
    def claiming(room, claim, *rest, honest=projection.claiming):
        is_kenneth = claim.player.id == room.state.round.deal.kenneth
        return structs.replace(honest(room, claim, *rest), locked=is_kenneth)

    monkeypatch.setattr(projection, "claiming", claiming)
    assert await who_notices(KennethSettings(), Secrets(kenneth=CAT)) == [{CLAIMANT, CAT, DAN}]


async def test_the_twins_catch_an_export_that_looks_at_the_round_in_play(monkeypatch):
    async def export(replays, history, honest=Replays.all):
        async for replay in honest(replays, history):
            yield replay + b" " * history.room.state.round.deal.kenneth

    monkeypatch.setattr(Replays, "all", export)
    assert await who_notices(KennethSettings(), Secrets(kenneth=CAT)) == [{SPECTATOR, CAT, DAN}]
