"""Kenneth with cue cards, bots or a second Kenneth, and the review of such a round."""

import dataclasses
import re
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from gamenight.clients.languages import languages
from gamenight.clients.launch import Launch
from gamenight.clients.terminal import playing
from gamenight.clients.terminal.games import Scene
from gamenight.clients.terminal.games.kenneth import View, picker
from gamenight.clients.terminal.keys import draw_keys, key, reaction_to
from gamenight.clients.terminal.pages.playback import Playback
from gamenight.clients.words import Words
from gamenight.schemas.kenneth import Accuse, KennethOver, KennethSettings, UseDeck, Vote
from gamenight.schemas.room import AddBot, CallOff, Configure, Start
from tests.support.cue_rounds import OWN_DECK, ask_next, cue_round, kenneths_at
from tests.support.table import ANN, BOB, CAT, DAN
from tests.support.terminal import seated, using

BODY = Size(78, 19)
"""What 80x24 leaves a host, whose keys take three lines."""


class Seat:
    """One player's view of a table in memory. Their commands go straight to it."""

    def __init__(self, table, player, language="en"):
        self.table, self.player, self.language = table, player, language
        self.app = Mock()
        self.view = View(self.app)
        self.questions = []
        self.visit = Mock(giving=self._giving, key=lambda names, *_, **__: key(names, "", Mock()))

    def _giving(self, command, question=None):
        if question:
            return lambda: self.questions.append(question)
        return lambda: self.table.act(self.player, command)

    @property
    def scene(self):
        round = self.table.view(self.player)
        names = {player.id: player.name for player in round.players}
        words = Words(self.language, names, round.setup.settings)
        self.visit.words = self.app.page.words = words
        shown = words, round.players, round.setup, round.table, self.table.now
        seats = list(self.table.room.seats)
        scene = Scene(*shown, you=self.player, hand=round.hand, offered=round.actions, seats=seats)
        self.view.follow(scene, self.visit)
        return scene

    @property
    def screen(self):
        scene = self.scene
        keys = [] if isinstance(scene.table, KennethOver) else self.keys
        return plain([*self.view.draw(scene, BODY), *draw_keys(keys, scene.words, BODY.width)])

    @property
    def keys(self):
        return self.view.keys(self.scene, self.visit)

    def press(self, *names):
        for name in names:
            reaction_to(name, self.keys)()

    def opened(self):
        page = self.app.open.call_args.args[0]
        self.app.words = self.scene.words
        return page


def plain(block):
    return "\n".join(line.plain for line in block)


def said(table, cue, language="en"):
    card = table.view(ANN).setup.cue_cards[cue.card]
    return Words(language).show(card.answers[cue.answer])


def test_one_key_asks_whoever_has_waited_longest_and_an_arrow_picks_another():
    table = cue_round(answers=4)
    ann = Seat(table, ANN)
    assert re.search("pick a question for +Bob", ann.screen)
    ann.press("#player-2")
    assert re.search("pick a question for +Cat", ann.screen)
    assert "✗ crossed out" in ann.screen
    card = table.shown.offer[2]
    ann.press("left", "3")
    assert (table.shown.cues[-1].player, table.shown.cues[-1].card) == (BOB, card)


def test_a_key_pressed_for_an_answer_does_not_ask_the_next_question(monkeypatch):
    clock = Mock(return_value=0)
    monkeypatch.setattr(picker, "monotonic", clock)
    table = cue_round(answers=0)
    ask_next(table)
    bob = Seat(table, BOB)
    for held_for in range(20):
        clock.return_value = held_for / 10
        bob.press("2")
    assert [cue.answer for cue in table.shown.cues] == [1]
    clock.return_value = 3
    bob.press("2")
    assert len(table.shown.cues) == 2


@pytest.mark.parametrize("questions", ["spoken", "typed"])
def test_what_is_there_for_older_clients_is_never_shown(questions):
    table = cue_round(answers=0, questions=questions)
    assert "a Ask" not in Seat(table, ANN).screen
    ask_next(table)
    bob = Seat(table, BOB, "de")
    assert table.shown.talk[0].question not in bob.screen
    assert reaction_to("enter", bob.keys) is None
    bob.app.open.assert_not_called()


def test_the_evidence_stays_in_view_in_a_vote_and_can_all_be_read_by_player():
    table = cue_round(answers=12)
    table.act(DAN, Accuse(CAT))
    ann = Seat(table, ANN)
    assert all(said(table, cue) in ann.screen for cue in table.shown.cues[-5:])
    assert re.search(
        r"Is Cat Kenneth.*\d earlier \[↑ a\].*Show card.*l Locations", ann.screen, re.S
    )
    ann.press("a")
    page = ann.opened()
    reaction_to("left", page.keys())()
    read = plain(page.draw(BODY))
    assert "Answers · Dan" in read
    assert [cue for cue in table.shown.cues if said(table, cue) in read] == [
        cue for cue in table.shown.cues if cue.player == DAN
    ]


def test_face_down_a_turn_with_cue_cards_looks_the_same_to_kenneth():
    table = cue_round(answers=4)
    ann = Seat(table, ANN)
    hands = [table.view(seat).hand for seat in table.room.seats]
    scenes = [dataclasses.replace(ann.scene, hand=hand) for hand in hands]
    assert len({plain(ann.view.draw(scene, BODY)) for scene in scenes}) == 1


def test_two_kenneths_survive_a_no_and_are_both_revealed():
    table = cue_round(answers=0, players=6, kenneths=2)
    one, other = kenneths_at(table)
    table.act(ANN, Accuse(BOB))
    table.act(CAT, Vote(agree=False))
    ann = Seat(table, ANN)
    assert re.search("No from Cat. One more no ends the vote.*− votes no", ann.screen, re.S)
    table.act(ANN, CallOff())
    for kenneth in (one, other):
        assert re.search(rf"{ann.scene.words.name(kenneth)} +Kenneth +0", ann.screen)
    assert "were both Kenneth" in ann.screen


def test_after_time_an_accusation_is_a_last_call_and_a_guess_is_too_late():
    table = cue_round(answers=0, rules="classic", minutes=1)
    table.wait(61)
    seat = Seat(table, table.shown.last_call.player)
    seat.press("g", "x")
    reaction_to(str(seat.player % 4 + 1), seat.opened().keys())()
    assert seat.app.say.call_args.args[0].startswith("Time is up.")
    assert seat.questions[0].endswith("This is your last call.")


def test_the_reveal_says_why_an_earlier_accuser_got_the_extra_point():
    table = cue_round(answers=0, rules="classic")
    [kenneth] = kenneths_at(table)
    first, second, _ = (seat for seat in table.room.seats if seat != kenneth)
    for accuser in (first, second):
        table.act(accuser, Accuse(kenneth))
        while getattr(table.shown, "ballot", None):
            table.act(table.shown.ballot.waiting[0], Vote(agree=accuser == second))
    seat = Seat(table, ANN)
    assert f"{seat.scene.words.name(first)} gets the extra point" in seat.screen


def finished(answers, **table):
    table = cue_round(answers, **table)
    table.act(ANN, CallOff())
    return table


@pytest.mark.parametrize("answers", [0, 3])
def test_a_review_is_offered_only_for_a_round_that_has_one(answers):
    table = finished(answers)
    seat, playback = Seat(table, ANN), Playback(Mock(words=Words()), table.replay(1))
    assert seat.view.has_review(seat.scene) == bool(answers)
    assert bool(reaction_to("e", playback.keys())) == bool(answers)


@pytest.mark.parametrize(("answers", "players"), [(6, 4), (70, 20)])
def test_the_review_fits_in_every_language_and_gives_the_figures_of_each_answer(answers, players):
    replay = finished(answers, players=players).replay(1)
    review = replace(replay.summary.review, gave_place_away=0, gave_kenneth_away=1)
    replay = replace(replay, summary=replace(replay.summary, review=review))
    for language in languages():
        words = Words(language).in_replay(replay)
        page = View(Mock(words=words)).review(replay, None)
        reaction_to("#2", page.keys())()
        drawn, second = page.draw(Size(78, 20)), review.answers[1]
        assert len(drawn) <= 20
        assert all(line.cell_length <= 78 for line in [*drawn, page.status()])
        for chance in (
            second.after.location_chance,
            second.after.suspicion[replay.summary.kenneth],
        ):
            assert words.number(chance, "0%") in plain(drawn)
        assert re.search(r"^2\. .*^◆ \D+1 .*^! \D+2 ", plain(drawn), re.S | re.M)


def test_the_plots_of_a_full_table_use_their_height_and_say_their_scale():
    replay = finished(8, players=11).replay(1)
    review = replay.summary.review
    beliefs = [review.start, *(answer.after for answer in review.answers)]
    drawn = plain(View(Mock(words=Words())).review(replay, None).draw(Size(78, 20)))
    nearness, suspicion = drawn.split("Chance of being Kenneth")
    highest = max(belief.location_chance for belief in beliefs)
    top = re.search(r"(\d+)%│", nearness)
    assert 0 <= int(top[1]) - 100 * highest < 5
    highest = max(max(belief.suspicion.values()) for belief in beliefs)
    assert 0 <= int(re.search(r"\(0–(\d+)%\)", suspicion)[1]) - 100 * highest < 5
    assert highest < 0.5
    assert re.search("[▇█]", suspicion)


async def test_one_person_gets_from_the_start_page_to_a_round_with_three_bots(shared_server):
    async with using(playing(Launch(url=shared_server.url, name="Tess"))) as user:
        await user.sees("3 Host Kenneth")
        user.press("3")
        await user.sees("To play now, with 3 bots, press v.")
        user.press("v", "v")
        await user.sees("Round 1", "4 players", "Your turn: pick a question for")
        user.press("1")
        await user.sees("─ Answers", "Cog is answering.")


async def test_seating_a_bot_offers_cue_cards_at_once_and_the_offer_stays(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        user.press("+", "1")
        await user.sees("│ Bots sit out unless", "Enter Turn on cue cards")
        user.press("escape")
        await user.sees("casual bot, sitting out", "u Turn on cue cards")
        user.press("u")
        await user.sees("Cue cards: On")
        assert not re.search("sit out|sitting out|Turn on", user.screen)


async def test_the_warning_that_bots_replace_the_deck_survives_a_full_room(
    shared_server,
):
    async with seated(shared_server.url, game="kenneth") as user:
        visit, warning = user.app.page.visit, "A round with bots uses the standard deck."
        setting_up = Configure(KennethSettings(cue_cards=True)), UseDeck(OWN_DECK)
        for command in (*setting_up, *[AddBot("casual")] * 19):
            await visit.send(command)
        await user.sees("20 players", warning)
        await visit.send(Start())
        await user.sees_no(warning)
        await visit.send(CallOff())
        await user.sees("was Kenneth", *visit.session.names.values(), warning)
        assert user.screen.count(warning) == 1


async def test_playing_with_bots_asks_first_if_they_would_replace_the_deck(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        await user.app.page.visit.send(UseDeck(OWN_DECK))
        user.press("v")
        await user.sees("│ A round with bots uses the standard deck.", "Enter Start the round")
        user.press("enter")
        await user.sees("Round 1", "Your card")
