"""Renaming Kenneth, questions on request, and a room's own deck."""

import pytest

from gamenight.schemas import kenneth as wire
from gamenight.schemas.base import Term
from gamenight.schemas.decks import DeckError, Location
from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import Ask, Guess, KennethError, KennethSettings, Suggest, UseDeck
from gamenight.schemas.room import CallOff, Configure, Start
from gamenight.server.games.kenneth import GAME
from gamenight.server.games.kenneth.decks.builtin import QUESTIONS
from gamenight.server.games.kenneth.events import Listed
from tests.server.games.kenneth.rounds import dealt
from tests.support.table import ANN, BOB, CAT, DAN, KENNETH, Table, refusal_of

HAUNTS = (Location("Our pub", ("Landlord",)), Location("The shed"))


def test_no_house_rule_is_on_by_default():
    assert Table(KENNETH).lobby.settings == KennethSettings(
        minutes=8,
        vote_seconds=60,
        questions="spoken",
        rules="standard",
        shortlist=0,
        suggestions=False,
        alias="Kenneth",
    )


def test_kenneth_goes_by_the_groups_name_in_views_errors_and_the_result():
    table = dealt(kenneth=DAN, alias=" Göran ")
    assert table.lobby.settings.alias == table.view(BOB).setup.settings.alias == "Göran"
    assert refusal_of(table.act, BOB, Guess(0)).details == {"alias": "Göran"}
    table.act(ANN, CallOff())
    assert table.notices[-1].alias == "Göran"


def test_a_finished_round_keeps_the_name_that_it_was_played_with():
    table = dealt(alias="Göran")
    table.act(ANN, CallOff())
    table.configure(alias="Maud")
    assert table.view(BOB).setup.settings.alias == table.replay(1).setup.settings.alias == "Göran"


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        (KennethSettings(alias=" "), ErrorCode.TEXT_EMPTY),
        (KennethSettings(alias="x" * 25), ErrorCode.TEXT_TOO_LONG),
        (KennethSettings(alias="\x1b[2J"), ErrorCode.TEXT_UNSAFE),
        (KennethSettings(shortlist=1), KennethError.SHORTLIST_OF_ONE),
    ],
)
def test_settings_that_would_spoil_a_round_are_refused(settings, code):
    assert Table(KENNETH).refusal(ANN, Configure(settings)) == code


def test_ideas_for_questions_come_only_with_their_setting():
    table = dealt()
    assert Suggest() not in table.actions(ANN)
    assert table.refusal(ANN, Suggest()) == ErrorCode.NOT_OFFERED


@pytest.mark.parametrize("kenneth", [ANN, DAN])
def test_the_asker_alone_gets_an_idea_and_keeps_it_until_they_ask(kenneth):
    table = dealt(kenneth, suggestions=True)
    others = [table.view(player) for player in (BOB, CAT, DAN)]
    assert Suggest() in table.actions(ANN)
    assert table.refusal(BOB, Suggest()) == ErrorCode.NOT_YOUR_TURN
    (suggested,) = table.act(ANN, Suggest())
    assert GAME.views.notices(table.room.state, suggested) == ()
    assert table.view(ANN).hand.suggestion in [Term(text, builtin=True) for text in QUESTIONS]
    assert ([table.view(player) for player in (BOB, CAT, DAN)], table.notices) == (others, ())
    table.act(ANN, Ask(BOB))
    assert table.view(ANN).hand.suggestion is table.view(BOB).hand.suggestion is None


def test_all_sixty_ideas_come_before_any_comes_twice_and_they_never_run_out():
    table = dealt(suggestions=True)
    ideas = [table.act(ANN, Suggest())[0].question for _ in range(61)]
    assert len(set(ideas[:60])) == 60
    assert ideas[60] in QUESTIONS


def test_a_rooms_own_deck_lives_in_its_log():
    table = Table(KENNETH)
    table.act(ANN, UseDeck(HAUNTS))
    assert (table.notices, table.lobby.deck_size) == ((wire.DeckChanged(2),), 2)
    table.restart()
    assert not any(isinstance(event, Listed) for event in table.act(ANN, Start()))
    assert table.view(ANN).setup.locations == (Term("Our pub"), Term("The shed"))


def test_a_refused_deck_leaves_the_rooms_deck_and_an_empty_one_restores_the_standard():
    table = Table(KENNETH)
    table.act(ANN, UseDeck(HAUNTS))
    assert table.refusal(ANN, UseDeck(HAUNTS[:1])) == DeckError.TOO_FEW
    unsafe = UseDeck((*HAUNTS, Location("\x1b[2J")))
    assert table.refusal(ANN, unsafe) == DeckError.NAME_UNSAFE
    assert table.lobby.deck_size == 2
    assert UseDeck() in table.controls(ANN)
    table.act(ANN, UseDeck())
    assert table.lobby.deck_size == 40


def test_the_deck_cannot_change_during_a_round():
    assert dealt().refusal(ANN, UseDeck(HAUNTS)) == ErrorCode.ROUND_IN_PLAY
