"""Questions and answers that are picked from cards."""

import pytest

from gamenight.schemas.base import Term
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import (
    Accuse,
    Answer,
    AnswerCue,
    Ask,
    AskCue,
    Cue,
    CueCard,
    CueCardAnswered,
    CueCardAsked,
    CueCardDodged,
    Exchange,
    SkipTurn,
    Suggest,
    UseDeck,
    Vote,
)
from gamenight.schemas.room import AddBot, CallOff, Start
from gamenight.server.games.kenneth import GAME
from gamenight.server.games.kenneth.cues.cards import CUE_CARDS, read_cards
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK
from gamenight.server.games.kenneth.events import CuesListed
from tests.server.games.kenneth.rounds import dealt, exchange
from tests.support.table import ANN, BOB, CAT, DAN, KENNETH, SPECTATOR, Table


def test_there_are_at_least_36_cards_and_no_two_are_alike():
    assert len({card.question for card in CUE_CARDS}) == len(CUE_CARDS) >= 36
    assert all(len(set(card.answers)) == 3 for card in CUE_CARDS)


def test_a_card_is_a_question_and_three_answers_that_clients_translate():
    question, *answers = (Term(text, builtin=True) for text in ("Why?", "A", "B", "C"))
    assert read_cards("why: Why?\n- A\n- B\n- C\n") == {"why": CueCard(question, tuple(answers))}


def test_the_asker_picks_one_of_four_cards_and_a_player_who_picks_an_answer_and_asks_next():
    table = dealt(cue_cards=True)
    offer = table.shown.offer
    assert len(set(offer)) == 4
    asks = [action for action in table.actions(ANN) if isinstance(action, AskCue)]
    assert asks == [AskCue(player, card) for player in (BOB, CAT, DAN) for card in offer]
    card = table.view(SPECTATOR).setup.cue_cards[offer[2]]

    table.act(ANN, AskCue(CAT, offer[2]))
    assert table.notices == (CueCardAsked(ANN, CAT, card.question),)
    assert (table.shown.turn, table.shown.answering, table.shown.offer) == (CAT, True, ())
    assert table.actions(CAT)[:3] == [AnswerCue(0), AnswerCue(1), AnswerCue(2)]

    table.act(CAT, AnswerCue(1))
    assert table.notices == (CueCardAnswered(CAT, card.answers[1]),)
    assert table.shown.cues == (Cue(ANN, CAT, offer[2], 1),)
    assert table.refusal(CAT, AskCue(ANN, table.shown.offer[0])) == "kenneth.no-asking-back"
    table.act(ANN, CallOff())
    assert table.shown.cues == (Cue(ANN, CAT, offer[2], 1),)


def test_only_what_is_on_offer_can_be_picked_and_only_in_turn():
    table = dealt(cue_cards=True, suggestions=True)
    card = table.shown.offer[0]
    unoffered = next(n for n in range(len(CUE_CARDS)) if n not in table.shown.offer)
    assert table.refusal(ANN, AskCue(BOB, unoffered)) == "kenneth.no-such-cue"
    assert table.refusal(BOB, AskCue(CAT, card)) == "not-your-turn"
    assert table.refusal(ANN, Suggest()) == "not-offered"
    table.act(ANN, AskCue(BOB, card))
    assert table.refusal(BOB, AnswerCue(3)) == "kenneth.no-such-cue"
    assert table.refusal(CAT, AnswerCue(0)) == "kenneth.nothing-to-answer"
    assert table.refusal(BOB, AskCue(CAT, card)) == "kenneth.answer-first"


def test_without_cue_cards_there_are_none():
    table = dealt(questions="typed")
    assert (table.shown.offer, table.view(ANN).setup.cue_cards) == ((), ())
    assert table.refusal(ANN, AskCue(BOB, 0)) == "kenneth.no-such-cue"
    table.act(ANN, Ask(BOB, "Cold?"))
    assert table.refusal(BOB, AnswerCue(0)) == "kenneth.no-such-cue"


def test_no_card_is_asked_twice_until_all_have_been():
    table = dealt(cue_cards=True)
    for _ in range(2 * len(CUE_CARDS)):
        exchange(table, table.shown.turn % 4 + 1, card=table.random.choice(table.shown.offer))
    asked = [cue.card for cue in table.shown.cues]
    every = list(range(len(CUE_CARDS)))
    assert sorted(asked[: len(every)]) == sorted(asked[len(every) :]) == every


def test_the_next_round_opens_with_cards_that_the_last_did_not_ask_and_lists_them_only_once():
    table = dealt(cue_cards=True)
    for _ in range(15):
        exchange(table, table.shown.turn % 4 + 1)
    asked = {cue.card for cue in table.shown.cues}
    table.act(ANN, CallOff())
    assert not any(isinstance(event, CuesListed) for event in table.act(ANN, Start()))
    for _ in range(6):
        assert not asked & set(table.shown.offer)
        exchange(table, table.shown.turn % 4 + 1)


def test_the_room_remembers_the_order_that_cards_were_last_asked_in_until_the_cards_change():
    table = dealt(cue_cards=True)
    asked = []
    for count in (len(CUE_CARDS), 3):
        for _ in range(count):
            exchange(table, table.shown.turn % 4 + 1)
        asked += [cue.card for cue in table.shown.cues]
        table.act(ANN, CallOff())
        table.act(ANN, Start())
    assert table.room.state.past_cues == (*(c for c in asked if c not in asked[-3:]), *asked[-3:])
    assert GAME.evolve(table.room.state, CuesListed(CUE_CARDS[:9]), 0).past_cues == ()


def test_a_round_after_cue_cards_are_turned_off_lists_none():
    table = dealt(cue_cards=True)
    table.act(ANN, CallOff())
    table.configure(cue_cards=False)
    table.act(ANN, Start())
    assert table.view(ANN).setup.cue_cards == ()


def test_the_cards_are_shuffled_before_the_deck_has_any_say():
    offers = set()
    for deck in (STANDARD_DECK.locations, (Location("A", ("x",)), Location("B"))):
        table = Table(KENNETH, cue_cards=True)
        table.act(ANN, UseDeck(deck))
        table.act(ANN, Start())
        offers.add(table.shown.offer)
    assert len(offers) == 1


def test_a_question_waits_through_a_vote_and_a_skipped_one_stays_unanswered():
    table = dealt(cue_cards=True)
    table.act(ANN, AskCue(BOB, table.shown.offer[0]))
    table.act(CAT, Accuse(BOB))
    assert table.refusal(BOB, AnswerCue(0)) == "kenneth.vote-running"
    table.act(DAN, Vote(False))
    assert AnswerCue(0) in table.actions(BOB)
    table.act(ANN, SkipTurn())
    exchange(table, DAN, answer=2)
    assert [cue.answer for cue in table.shown.cues] == [None, 2]


@pytest.mark.parametrize("questions", ["spoken", "typed"])
def test_a_plain_ask_or_answer_passes_the_turn_and_its_text_goes_nowhere(questions):
    table = dealt(cue_cards=True, questions=questions)
    table.act(ANN, Ask(BOB, "Cold?"))
    assert (table.shown.turn, table.shown.answering, table.shown.cues) == (BOB, False, ())
    card = table.shown.offer[0]
    table.act(BOB, AskCue(CAT, card))
    assert table.shown.talk == (Exchange(BOB, CAT, CUE_CARDS[card].question.text),)
    table.act(CAT, Answer("Yes"))
    assert table.notices == (CueCardDodged(CAT),)
    assert (table.shown.turn, table.shown.answering, table.room.talk) == (CAT, False, ())


def advice(table):
    return [(each.topic, each.count) for each in table.room_view.advice]


def test_bots_sit_out_until_the_host_takes_the_advice_to_turn_cue_cards_on():
    table = Table(KENNETH, players=1)
    for _ in range(3):
        table.act(ANN, AddBot("expert"))
    assert [seat.sitting_out for seat in table.room_view.seats] == [False, True, True, True]
    assert (advice(table), table.room_view.needs) == ([("kenneth.bots-sit-out", 0)], 2)
    assert table.room_view.advice[0].settings.cue_cards
    table.configure(cue_cards=True)
    assert not any(seat.sitting_out for seat in table.room_view.seats)
    assert (advice(table), table.room_view.needs) == ([], 0)


@pytest.mark.parametrize(
    ("names", "told", "listed"),
    [
        (["Our shed", "library", "Gym"], [("kenneth.bots-know", 2)], ["library", "Gym"]),
        (
            ["Our shed", "Gym"],
            [("kenneth.bots-know-none", 0)],
            [p.name for p in STANDARD_DECK.locations],
        ),
    ],
)
def test_with_a_bot_dealt_in_the_list_holds_only_what_bots_know(names, told, listed):
    table = Table(KENNETH, players=3, cue_cards=True)
    table.act(ANN, UseDeck(tuple(map(Location, names))))
    table.act(ANN, Start())
    assert table.view(ANN).setup.locations == tuple(map(Term, names))
    table.act(ANN, CallOff())
    table.act(ANN, AddBot("casual"))
    assert advice(table) == told
    table.act(ANN, Start())
    table.restart()
    assert [place.text for place in table.view(ANN).setup.locations] == listed
