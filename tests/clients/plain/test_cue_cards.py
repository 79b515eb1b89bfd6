"""Kenneth with cue cards, bots or a second Kenneth, line by line."""

import re
from textwrap import wrap
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from gamenight.clients.plain.narrator import Narrator
from gamenight.clients.plain.replay import tell, tell_all
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.screens import Screens
from gamenight.clients.plain.typist import Typist
from gamenight.clients.plain.verbs import Mistyped, find_verb, matching
from gamenight.clients.words import Words
from gamenight.schemas.kenneth import Accuse, AnswerCue, AskCue, Guess, UseDeck, Vote
from gamenight.schemas.room import AddBot, Advice, CallOff, HaveLooked, Rename, ShareDevice, Start
from gamenight.server.games.kenneth.cues.cards import CUE_CARDS
from tests.support.cue_rounds import OWN_DECK, ask_next, cue_round, whole_view
from tests.support.table import ANN, BOB, CAT, DAN, KENNETH, Table


class Seat:
    """One player's view of a table in memory."""

    def __init__(self, table, player):
        self.table, self.player, self.narrator = table, player, Narrator()

    def scene(self, notices=(), **room):
        view = whole_view(self.table, self.player)
        view = replace(view, room=replace(view.room, **room), notices=notices)
        names = {seat.id: seat.name for seat in view.room.seats}
        words = Words("en", names, view.room.lobby.settings)
        session = Mock(seconds_until=lambda _: 60, invite_link=lambda _: "http://club.test/BCDFG")
        return Scene(view, words, session, Mock(), Mock())

    @property
    def verbs(self):
        return self.narrator.verbs(self.scene())

    def types(self, line):
        verb, rest = find_verb(self.verbs, line)
        return verb.run(rest)


@pytest.mark.parametrize(
    ("line", "player", "place"),
    [("2", BOB, 1), ("ask 4", BOB, 3), ("1 cat", CAT, 0), ("3 4", DAN, 2), ("ask bot 2 3", DAN, 2)],
)
def test_a_number_asks_the_suggested_player_and_a_name_asks_another(line, player, place):
    table = Table(KENNETH, cue_cards=True, questions="typed")
    table.act(DAN, Rename("Bot 2"))
    table.act(ANN, Start())
    ann = Seat(table, ANN)
    assert "Your turn to ask. Type a number to ask Bob:" in ann.types("look")
    assert ann.types(line).command == AskCue(player, table.shown.offer[place])
    for mistake in ("0", "5", "ask", "ask bob How?", "ask bot 2"):
        with pytest.raises(Mistyped, match="a number from 1 to 4"):
            ann.types(mistake)


def test_the_last_card_of_the_pack_is_offered_by_its_one_number():
    table = cue_round(answers=len(CUE_CARDS) - 1)
    assert Seat(table, table.shown.turn).verbs["ask"].usage == "1; 1 NAME"


def test_no_guess_is_offered_while_cards_are_passed_round():
    table = Table(KENNETH, cue_cards=True)
    table.act(ANN, ShareDevice(shared=True))
    table.act(ANN, Start())
    bob = Seat(table, BOB)
    assert not bob.verbs["guess"].featured
    assert bob.types("guess Bakery") == ["Wait until everyone has seen their card."]
    table.act(ANN, HaveLooked())
    assert bob.verbs["guess"].featured


def test_a_number_answers_and_nothing_else_does():
    table = cue_round(answers=0, questions="typed")
    ask_next(table)
    bob = Seat(table, BOB)
    card = table.view(BOB).setup.cue_cards[table.shown.cues[0].card]
    assert bob.types("look")[-3:] == [f"  {n} {a.text}" for n, a in enumerate(card.answers, 1)]
    assert bob.types("3").command == AnswerCue(2)
    with pytest.raises(Mistyped, match="a number from 1 to 3"):
        bob.types("answer Never")


async def test_a_number_typed_twice_for_an_answer_does_not_ask_the_next_question():
    clock, console, connection = Mock(return_value=0), Mock(), Mock()
    screens = Screens(reaction=1, clock=clock)
    screens.show(9, Seat(cue_round(answers=1), BOB).verbs)
    await Typist(console, connection, screens, Words, Mock()).handle("2")
    assert "so it was not sent" in console.say.call_args.args[0]
    connection.send.assert_not_called()
    clock.return_value = 1
    assert not screens.is_unread(screens.current.verbs["ask"])


def test_the_answers_are_read_back_whole_or_by_player_also_in_a_vote():
    table = cue_round(answers=8)
    table.act(DAN, Accuse(CAT))
    ann = Seat(table, ANN)
    everything = ann.types("answers")
    assert len(everything) == 8
    assert ann.types("talk") == everything
    assert ann.types("answers cat") == [line for line in everything if "Cat answers: " in line]
    assert set(everything[2:]) < set(ann.types("look"))


def test_a_player_is_crossed_out_as_a_location_is_and_is_no_longer_suggested():
    table = cue_round(answers=0)
    ann = Seat(table, ANN)
    crossed, turn, _ = ann.types("cross bob")
    assert (crossed, turn) == ("Crossed off: Bob.", "Your turn to ask. Type a number to ask Cat:")
    assert ann.types("cross player da") == ["Crossed off: Dan."]
    assert ann.types("cross bakery") == ["Crossed off: 2 Bakery."]
    assert ann.types("suspects") == ["Suspects: Cat."]
    assert ann.types("1").command.player == CAT
    assert ann.types("cross bob")[0] == "Back on the list: Bob."


def test_two_kenneths_are_in_the_rules_the_ballot_and_the_reveal():
    table = cue_round(answers=0, players=6, kenneths=2)
    ann = Seat(table, ANN)
    assert [rule[:10] for rule in ann.types("rules")[-2:]] == ["Cue cards:", "Two of you"]
    table.act(ANN, Accuse(BOB))
    table.act(CAT, Vote(agree=False))
    assert "No from Cat. One more no ends the vote." in ann.types("look")
    table.act(ANN, CallOff())
    for lines in (ann.types("look"), tell(table.replay(1), Words())):
        assert any("were both Kenneth" in line for line in lines)


def test_accents_can_be_left_out_where_that_leaves_no_doubt():
    names = ("Ann", "Ánn", "José María", "Åsa", "Søren", "Zoë", "Zoé", "Rene", "René")
    table = Table(KENNETH, len(names), names=names, questions="typed")
    table.act(ANN, Start())
    ann = Seat(table, ANN)
    meant = {"asa": 4, "jose": 3, "maria": 3, "soren": 5, "zoé": 7, "rene": 8, "René": 9}
    assert {typed: ann.types(f"accuse {typed}").command.suspect for typed in meant} == meant
    asked = ann.types("ask jose maria Is it warm?").command
    assert (asked.player, asked.text) == (3, "Is it warm?")
    for typed, refusal in [("zoe", "Which one"), ("ann", "not one of the choices")]:
        with pytest.raises(Mistyped, match=refusal):
            ann.types(f"accuse {typed}")
    for typed in ("anns kitchen", "anns k", "ann's kitchen"):
        assert matching(typed, [("Annex", 1), ("Ann’s kitchen", 2)]) == [2]
    assert matching("atervinn", [("Bageri", 1), ("Återvinningscentral", 2)]) == [2]
    table.act(ANN, CallOff())
    assert "As Åsa saw it" in tell_all([table.replay(1)], Words(), "asa")


def test_after_time_an_accusation_is_a_last_call_and_a_guess_is_too_late():
    table = cue_round(answers=0, rules="classic", minutes=1)
    assert Seat(table, ANN).types("accuse bob").question.endswith("one accusation a round.")
    table.wait(61)
    seat = Seat(table, table.shown.last_call.player)
    assert seat.types("accuse dan").question == "Accuse Dan? This is your last call."
    assert seat.types("guess bakery")[0].startswith("Time is up.")


def test_advice_that_has_words_is_for_the_host_unless_the_round_cannot_start():
    table = Table(KENNETH, players=9)
    ann, bob = Seat(table, ANN), Seat(table, BOB)
    assert ann.types("look")[-1] == "Play with two: type accept."
    assert ann.types("accept").command.settings.kenneths == 2
    assert "livelier" not in "".join(bob.types("look"))
    assert "it takes 6 players" in Seat(Table(KENNETH, kenneths=2), BOB).types("look")[-1]
    assert "accept" not in bob.verbs
    unknown = Advice("from-the-future", settings=table.lobby.settings)
    assert "accept" not in ann.narrator.verbs(ann.scene(advice=(unknown,)))


def test_advice_is_not_said_again_after_a_round():
    table = Table(KENNETH, players=9)
    ann = Seat(table, ANN)
    assert "livelier" in "".join(ann.narrator.arrive(ann.scene()))
    for command in Start(), CallOff():
        table.act(ANN, command)
        assert "two" not in "".join(ann.narrator.follow(ann.scene()))


def test_the_host_is_warned_last_of_all_before_every_round_that_bots_replace_the_deck():
    table = Table(KENNETH, cue_cards=True)
    table.act(ANN, UseDeck(OWN_DECK))
    ann, bob = Seat(table, ANN), Seat(table, BOB)
    ann.narrator.arrive(ann.scene())
    told = []
    for command in AddBot("casual"), AddBot("casual"), Start(), CallOff():
        table.act(ANN, command)
        lines = ann.narrator.follow(ann.scene(notices=table.notices))
        told.append([line for line in lines if "standard deck" in line] == lines[-1:])
    assert told == [True, False, False, True]
    assert "standard deck" in ann.types("look")[-1]
    assert "standard deck" not in "".join(bob.types("look"))


def test_the_reveal_of_a_big_table_stays_on_a_screen_of_24_rows():
    table = Table(KENNETH, players=12)
    ann = Seat(table, ANN)
    ann.narrator.arrive(ann.scene())
    table.act(ANN, Start())
    ann.narrator.follow(ann.scene())
    kenneth = next(each for each in table.room.seats if not table.view(each).hand.location)
    table.act(kenneth, Guess(0))
    told = ann.narrator.follow(ann.scene(notices=table.notices))
    assert "was Kenneth" in told[0]
    assert next(line for line in told if line.startswith("Totals:")).count("point") == 12
    assert sum(len(wrap(line, 80)) for line in told) <= 21


def test_a_told_replay_ends_with_the_review_of_a_round_that_has_one():
    table, unanswered = cue_round(answers=5), cue_round(answers=0)
    for each in (table, unanswered):
        each.act(ANN, CallOff())
    replay = table.replay(1)
    review = replace(replay.summary.review, gave_place_away=1, gave_kenneth_away=None)
    told = "\n".join(tell(replace(replay, summary=replace(replay.summary, review=review)), Words()))
    chances = [
        belief.location_chance for belief in (review.start, *(a.after for a in review.answers))
    ]
    assert re.findall(r"naming the location: (\d+%)", told) == [f"{each:.0%}" for each in chances]
    verdict = f"from {chances[1]:.0%} to {chances[2]:.0%}. Cat: {review.answers[1].answer.text}"
    assert f"Answer 2 gave the place away. The chance of naming it went {verdict}" in told
    expected = [answer.expected.text for answer in review.answers if answer.expected]
    assert re.findall(r"Odd here. Likelier: (.*)", told) == expected != []
    assert told.endswith("No one answer gave Kenneth away.")
    assert "For this round’s review, type replay." in Seat(table, ANN).types("look")
    nothing = [*Seat(unanswered, ANN).types("look"), *tell(unanswered.replay(1), Words())]
    assert "review" not in "".join(nothing).lower()


async def test_one_word_starts_a_round_with_three_bots(people):
    ann = await people.play("Ann", game="kenneth", new=True)
    assert "Turn on cue cards: type accept." in await ann.types("bot casual")
    assert "Type a number to ask Cog:" in await ann.types("solo")
    assert "Ann asks Widget: " in await ann.types("4 wid")
    assert "4 Widget (expert bot)." in await ann.types("players")


@pytest.mark.parametrize("at_keyboard", [True, False])
async def test_solo_asks_a_person_first_if_bots_would_replace_the_deck(
    people, tmp_path, at_keyboard
):
    deck = tmp_path / "ours.txt"
    deck.write_text("\n".join(place.name for place in OWN_DECK), encoding="utf-8")
    ann = await people.play("Ann", game="kenneth", new=True, at_keyboard=at_keyboard)
    told = await ann.types(f"deck use {deck}", "solo")
    assert "uses the standard deck." in told
    assert ("Round 1" in told) != at_keyboard
    if at_keyboard:
        assert "Remove the bots to play with yours. Type ok to go ahead." in told
        assert "Round 1" in await ann.types("ok")
