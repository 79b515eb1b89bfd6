"""Bots that deduce, and the review that reasons as they do."""

from importlib.resources import files
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import (
    Accuse,
    AnswerCue,
    AskCue,
    Guess,
    Pass,
    Pause,
    SkipTurn,
    UseDeck,
    Vote,
)
from gamenight.schemas.room import AddBot, CallOff, Leave, SitOut, Start
from gamenight.server.core import timers
from gamenight.server.games.kenneth import bots
from gamenight.server.games.kenneth.bots import play
from gamenight.server.games.kenneth.bots.deduction import Heard, Scene, weigh
from gamenight.server.games.kenneth.bots.knowledge import KNOWLEDGE, odds, read_knowledge
from gamenight.server.games.kenneth.cues.cards import CUE_CARDS
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK
from gamenight.server.games.kenneth.events import Accused, LastCallsBegan
from gamenight.server.games.kenneth.review import _greatest
from tests.server.games.kenneth.rounds import dealt, exchange, start
from tests.support.table import ANN, BOB, CAT, CODEC, DAN, EVE, KENNETH, Table

TABLE = (files(bots) / "likely-answers.txt").read_text("utf-8")
PLACES = tuple(place.name for place in STANDARD_DECK.locations)


def with_bots(count=3, level="expert", seed=0, **settings):
    """Ann, and then the bots."""
    table = Table(KENNETH, 1, seed, cue_cards=True, **settings)
    for _ in range(count):
        table.act(ANN, AddBot(level))
    return table


def plan_of(table, bot, seed=0):
    return timers.plan(table.room, bot, table.told, table.last_entry_at, Random(seed))


def answer_by(table, pick):
    """The answer to the open question that is the `max` or the `min` at the true location."""
    round = table.room.state.round
    chances = odds(CUE_CARDS[round.cues[-1].card].question.text, round.deal.location.text)
    return AnswerCue(chances.index(pick(chances)))


def second_choice(chances):
    """The likeliest answer, unless another is a fair choice too."""
    second = sorted(chances)[1]
    return second if second >= 0.25 else max(chances)


def play_on(table, anns_answer):
    """Ann asks whoever is offered first, votes no, and never accuses or guesses."""
    while table.room.in_play:
        offered = table.actions(ANN)
        if AnswerCue(0) in offered:
            table.act(ANN, anns_answer(table))
        elif Vote(False) in offered:
            table.act(ANN, Vote(False))
        elif isinstance(offered[0], AskCue):
            table.act(ANN, offered[0])
        else:
            table.wait(1)


def test_the_table_has_every_card_at_all_64_locations():
    assert KNOWLEDGE.keys() == {card.question.text for card in CUE_CARDS}
    assert {len(card) for card in KNOWLEDGE.values()} == {64}


def test_no_two_locations_are_alike_to_the_bots():
    places = next(iter(KNOWLEDGE.values()))
    assert len({tuple(card[place] for card in KNOWLEDGE.values()) for place in places}) == 64


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("Café, ", "", r"\[nose\] lacks: café"),
        ("Café, ", "Cafe, ", r"Line \d+: Cafe is not built in"),
        ("Café, ", "Café, Café, ", "twice"),
        ("8 1 1: Café", "8 0 1: Café", r"Line \d+ is neither"),
        ("[nose]", "[noze]", r"Line \d+ is neither"),
    ],
)
def test_a_slip_in_the_table_is_named(old, new, error):
    with pytest.raises(ValueError, match=error):
        read_knowledge(TABLE.replace(old, new, 1))


@pytest.mark.parametrize("level", ["casual", "expert"])
@pytest.mark.parametrize(
    ("count", "settings"),
    [(3, {}), (4, {"rules": "classic", "minutes": 1, "vote_seconds": 2}), (19, {"kenneths": 2})],
)
def test_bots_play_whole_rounds_by_themselves_with_only_legal_moves(level, count, settings):
    table = with_bots(count, level, **settings)
    table.act(ANN, SitOut(ANN, True))
    for number in range(1, 4):
        table.act(ANN, Start())
        table.wait(30 * 60)
        assert table.room.finished_rounds == number
        assert len(table.shown.cues) > 1
        assert b'"silent"' not in b"".join(table.log)


def planted(table, **secrets):
    """The same room, but for these secrets of its deal."""
    state = table.room.state
    round = replace(state.round, deal=replace(state.round.deal, **secrets))
    return replace(table.room, state=replace(state, round=round))


@pytest.mark.parametrize("seed", range(5))
def test_rounds_that_differ_only_in_what_a_bot_may_not_know_give_the_same_moves(seed):
    table, compared = with_bots(4, seed=seed), set()
    table.act(ANN, SitOut(ANN, True))
    table.act(ANN, Start())
    round = table.room.state.round
    deal = round.deal
    elsewhere = next(place for place in round.locations if place != deal.location)
    while table.room.in_play:
        for bot in deal.players:
            scapegoat = next(p for p in deal.players if p not in (bot, deal.kenneth))
            secret = {"location": elsewhere} if bot == deal.kenneth else {"kenneth": scapegoat}
            twins = (table.room, planted(table, **secret))
            one, other = (timers.plan(room, bot, table.told, 0, Random(1)) for room in twins)
            assert one == other
            compared.add(one and type(one.command))
        table.wait(1)
    assert {AskCue, AnswerCue} <= compared


@pytest.mark.parametrize("seed", range(5))
def test_a_bot_takes_as_long_and_asks_the_same_card_whatever_its_own_card(seed):
    table = with_bots(4, seed=seed)
    table.act(ANN, SitOut(ANN, True))
    table.act(ANN, Start())
    deal = table.room.state.round.deal
    while table.room.in_play:
        bot = table.room.game.awaited(table.room.state)
        other = next(p for p in deal.players if p != bot) if bot == deal.kenneth else bot
        twins = (table.room, planted(table, kenneth=other))
        one, two = (timers.plan(room, bot, table.told, 0, Random(seed)) for room in twins)
        assert one.at == two.at >= table.room.moved_at + play.PAUSE_MS
        if isinstance(one.command, AskCue) and isinstance(two.command, AskCue):
            assert one.command.card == two.command.card
        table.wait(1)


def test_bots_wait_for_a_person_and_through_a_pause():
    table = with_bots()
    start(table, BOB)
    step = table.step
    table.wait(7 * 60)
    assert table.step == step
    table.act(ANN, AskCue(CAT, table.shown.offer[0]))
    table.act(ANN, Pause())
    assert [plan_of(table, bot) for bot in (BOB, CAT, DAN)] == [None] * 3


def put_ann_on_the_spot(table, picks):
    """Ann answers by each of `picks`, and the bots as well as can be."""
    for pick in picks:
        for player in (BOB, CAT, DAN, ANN):
            table.act(table.shown.turn, AskCue(player, table.shown.offer[0]))
            table.act(player, answer_by(table, pick if player == ANN else max))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    "picks", [[min], [max, min, max], [min, second_choice, max, second_choice]]
)
def test_no_innocent_bot_accuses_or_convicts_for_one_odd_answer(picks, seed):
    table = with_bots(seed=seed)
    table.act(ANN, Start())
    put_ann_on_the_spot(table, picks)
    exchange(table, BOB)
    plans = [plan_of(table, bot) for bot in (BOB, CAT, DAN) if table.view(bot).hand.location]
    assert Accuse(ANN) not in [plan.command for plan in plans if plan]
    table.act(BOB, Accuse(ANN))
    assert plan_of(table, CAT).command == Vote(False) or not table.view(CAT).hand.location


def test_a_kenneth_who_keeps_answering_wrongly_is_accused_before_the_clock_saves_them():
    table = with_bots()
    start(table, ANN)
    put_ann_on_the_spot(table, [min] * 3)
    table.wait(8 * 60 - play.LAST_MOMENT_MS / 1000)
    assert table.shown.ballot is None
    table.wait(30)
    assert (table.shown.outcome, table.shown.suspect) == ("caught", ANN)


def test_a_kenneth_who_answers_at_random_is_not_safe():
    table = with_bots()
    caught = 0
    for seed in range(10):
        start(table, ANN)
        table.random.seed(seed)
        play_on(table, lambda table: AnswerCue(table.random.randrange(3)))
        caught += table.shown.outcome == "caught"
    assert caught >= 8


def test_a_bot_kenneth_who_has_heard_enough_guesses_right():
    table = with_bots()
    start(table, DAN)
    put_ann_on_the_spot(table, [max] * 6)
    table.act(ANN, AskCue(BOB, table.shown.offer[0]))
    table.act(BOB, answer_by(table, max))
    table.act(BOB, AskCue(DAN, table.shown.offer[0]))
    table.act(DAN, answer_by(table, max))
    place = table.view(ANN).setup.locations.index(table.view(ANN).hand.location)
    assert plan_of(table, DAN).command == Guess(place)


@pytest.mark.parametrize("kenneths", [1, 2])
def test_suspicion_adds_up_to_the_number_of_kenneths_however_long_the_round(kenneths):
    random, players = Random(0), tuple(range(1, 7))
    questions = [card.question.text for card in CUE_CARDS]
    heard = [Heard(random.choice(players), random.choice(questions), n % 3) for n in range(150)]
    evidence = weigh(Scene(PLACES, players, kenneths), tuple(heard))
    assert sum(evidence.suspicion(0, players, kenneths).values()) == pytest.approx(kenneths)
    assert all(
        0 <= chance <= 1 + 1e-9 for chance in evidence.suspicion(0, players, kenneths).values()
    )
    assert sum(evidence.belief(1)) == pytest.approx(1)


def test_the_review_names_the_answers_that_gave_the_place_and_kenneth_away():
    table = dealt(kenneth=ANN, cue_cards=True)
    put_ann_on_the_spot(table, [min] * 6)
    table.act(ANN, CallOff())
    assert table.shown.has_review
    review = table.replay(1).summary.review
    assert (review.start.location_chance, review.start.suspicion["Ann"]) == (1 / 40, 1 / 4)
    assert [answer.player for answer in review.answers] == ["Bob", "Cat", "Dan", "Ann"] * 6
    last = review.answers[-1].after
    assert (review.start.location_rank, last.location_rank <= 3) == (1, True)
    cue, card = table.shown.cues[0], CUE_CARDS[table.shown.cues[0].card]
    first = review.answers[0]
    assert (first.asker, first.question, first.answer) == (
        "Ann",
        card.question,
        card.answers[cue.answer],
    )
    assert last.suspicion["Ann"] > 0.9
    chances = [each.location_chance for each in (review.start, *(a.after for a in review.answers))]
    rises = [after - before for before, after in pairwise(chances)]
    assert rises[review.gave_place_away] == max(rises)
    assert min(answer.after.location_rank for answer in review.answers) >= 1
    suspicions = [
        each.suspicion["Ann"] for each in (review.start, *(a.after for a in review.answers))
    ]
    rises = [after - before for before, after in pairwise(suspicions)]
    assert rises[review.gave_kenneth_away] == max(rises[3::4])
    assert review.answers[review.gave_kenneth_away].player == "Ann"


def test_the_review_says_what_would_have_suited_in_place_of_an_odd_answer():
    table = dealt(kenneth=ANN, cue_cards=True)
    put_ann_on_the_spot(table, [min, max])
    table.act(ANN, CallOff())
    summary = table.replay(1).summary
    (odd,) = (answer for answer in summary.review.answers if answer.expected)
    assert odd == summary.review.answers[3]
    (card,) = (card for card in table.replay(1).setup.cue_cards if card.question == odd.question)
    chances = odds(card.question.text, summary.location)
    assert chances[card.answers.index(odd.expected)] == max(chances)


def test_a_rise_of_a_tenth_is_the_least_that_gives_anything_away():
    assert (_greatest({3: 0.1}), _greatest({3: 0.099})) == (3, None)


def test_a_kenneth_who_fits_in_was_given_away_by_nothing():
    table = dealt(kenneth=ANN, cue_cards=True)
    put_ann_on_the_spot(table, [max])
    table.act(ANN, CallOff())
    assert table.replay(1).summary.review.gave_kenneth_away is None


def test_a_round_on_locations_that_the_bots_do_not_know_has_no_review():
    table = Table(KENNETH, cue_cards=True)
    table.act(ANN, UseDeck((Location("Gym"), Location("Our shed"))))
    table.act(ANN, Start())
    exchange(table, BOB)
    table.act(ANN, CallOff())
    assert (table.shown.has_review, table.replay(1).summary.review) == (False, None)


def test_bots_accuse_as_kenneth_too_so_that_accusing_clears_nobody():
    table, accusers = with_bots(4), []
    table.act(ANN, SitOut(ANN, True))
    for _ in range(40):
        table.act(ANN, Start())
        kenneth, before = table.room.state.round.deal.kenneth, table.step
        table.wait(30 * 60)
        events = (event for entry in table.log[before:] for event in CODEC.decode(entry).events)
        accusers += [event.accuser == kenneth for event in events if isinstance(event, Accused)]
    assert 0.1 < sum(accusers) / len(accusers) < 0.6


def test_a_kenneth_who_sits_on_a_question_until_the_clock_is_out_is_caught():
    table = with_bots()
    start(table, ANN)
    table.wait(9 * 60)
    assert table.shown.outcome == "caught"


def test_at_a_last_call_a_bot_with_a_case_accuses_and_the_next_does_not_repeat_a_failed_vote():
    table = Table(KENNETH, 2, cue_cards=True, rules="classic")
    for _ in range(2):
        table.act(ANN, AddBot("expert"))
    start(table, ANN)
    put_ann_on_the_spot(table, [min] * 4)
    table.store(LastCallsBegan((CAT, DAN)))
    assert plan_of(table, CAT).command == Accuse(ANN)
    table.act(CAT, Accuse(ANN))
    table.act(DAN, Vote(True))
    table.act(BOB, Vote(False))
    assert plan_of(table, DAN).command == Pass()


def test_bots_seldom_ask_someone_who_left_a_card_unanswered():
    table = with_bots()
    start(table, DAN)
    exchange(table, BOB)
    exchange(table, CAT)
    table.act(CAT, AskCue(ANN, table.shown.offer[0]))
    table.act(ANN, SkipTurn())
    asked = [plan_of(table, BOB, seed).command.player for seed in range(100)]
    assert asked.count(ANN) < 10


def test_the_review_clears_those_who_left_and_follows_the_kenneth_who_guessed():
    table = dealt((CAT, EVE), players=6, cue_cards=True, kenneths=2)
    table.act(BOB, Leave())
    exchange(table, EVE)
    table.act(EVE, Guess(0))
    (answer,) = table.replay(1).summary.review.answers
    assert answer.after.suspicion["Bob"] == 0
    assert sum(answer.after.suspicion.values()) == pytest.approx(2)
    assert answer.after.location_chance == 1 / 40  # Her own answer tells her nothing.
