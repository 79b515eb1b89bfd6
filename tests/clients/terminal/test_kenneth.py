"""Kenneth: the card, the clock, questions, votes and guesses."""

import math
import re
import time
from functools import partial
from unittest.mock import Mock

import pytest
from textual.geometry import Size

from gamenight.clients.connection import Timings
from gamenight.clients.launch import Launch
from gamenight.clients.session import Session
from gamenight.clients.terminal import visit, watching
from gamenight.clients.terminal.games import Scene
from gamenight.clients.terminal.games.kenneth import View
from gamenight.clients.terminal.keys import draw_keys, key
from gamenight.clients.words import Words
from gamenight.schemas.base import Term
from gamenight.schemas.kenneth import (
    Accuse,
    Answer,
    Ask,
    Clock,
    KennethPlaying,
    KennethSettings,
    KennethSetup,
    LastCall,
    Pass,
    Pause,
    Vote,
)
from gamenight.schemas.room import Player, Start
from tests.support.evening import table_at
from tests.support.proxy import Proxy
from tests.support.terminal import in_a_round, moves, seated, using
from tests.support.waiting import eventually

ANA, BO, TESS = 1, 2, 3


def card(user):
    return user.lines[2].split("│")[1].strip()


async def test_face_down_kenneths_screen_is_like_anyone_elses(shared_server):
    screens = []
    for as_kenneth in (True, False):
        async with in_a_round(shared_server, as_kenneth=as_kenneth) as table:
            await table.ana.send(Pause())
            await table.user.sees("Paused")
            screens.append([card(table.user), *table.user.lines[4:]])
            table.user.press("c")
            secret = "You are Kenneth" if as_kenneth else table.location
            await eventually(lambda: secret in card(table.user))  # noqa: B023
    assert screens[0] == screens[1]


async def test_news_too_long_for_one_line_takes_a_second(shared_server):
    name = "Wolfeschlegelsteinhausen"
    async with (
        table_at([shared_server.url], "kenneth", [name, "Maximiliana von Hohen"]) as table,
        seated(shared_server.url, room=table.code) as user,
    ):
        await table.order(Start())
        await user.sees("Your card")
        await moves(table.players[1], Accuse(ANA))
        await user.sees("Your turn: vote")
        user.press("n")
        await user.sees("Tess votes no.")
        user.press("x")
        await user.sees(f"1 Accuse {name}")
        assert f"{name} is over. The round goes on." in " ".join(user.screen.split())

        await user.pilot.resize_terminal(60, 16)
        await user.sees(f"Tess votes no. The vote on {name} is ov…")


async def test_a_restart_brings_back_the_seat_card_and_clock_with_nothing_typed(shared_server):
    async with in_a_round(shared_server, as_kenneth=False) as table:
        await table.ana.send(Pause())
        table.user.press("c")
        await table.user.sees("Paused", "Hide card")
        before = table.user.lines[:4]
    async with seated(None, name=None) as user:
        user.press("c")
        await user.sees(*(line[:50] for line in before), before[0])


async def test_the_countdown_is_right_on_a_device_five_minutes_fast(shared_server, monkeypatch):
    true_time, stopwatch = time.time, Mock(return_value=0)
    monkeypatch.setattr(time, "time", lambda: true_time() + 300)
    # Time passes only when the test says so, and no pong brings news of the real time.
    monkeypatch.setattr(visit, "Session", partial(Session, clock=stopwatch))
    monkeypatch.setattr(visit, "STANDARD_TIMINGS", Timings(ping=1000, silence=2000))
    async with in_a_round(shared_server) as table:
        view = table.user.app.page.visit.session.view
        whole_seconds = math.ceil((view.round.table.clock.ends_at - view.now) / 1000)

        for passed in (0, 1, 61):
            stopwatch.return_value = passed
            minutes, seconds = divmod(whole_seconds - passed, 60)
            await table.user.sees(f" {minutes}:{seconds:02}")


async def test_a_silent_line_is_noticed_said_and_resumed(shared_server, monkeypatch):
    hasty = Timings(ping=0.05, silence=0.4, patience=2)
    monkeypatch.setattr("gamenight.clients.terminal.visit.STANDARD_TIMINGS", hasty)
    with Proxy(shared_server.port) as proxy:
        async with in_a_round(shared_server, via=proxy.url) as table:
            proxy.drop()
            await table.user.sees("Connection lost. Reconnecting…")
            await moves(table.ana, Ask(TESS))
            proxy.restore()
            await table.user.sees("Your turn: ask someone")
            await table.user.sees_no("Connection lost")


async def test_a_vote_and_its_clock_outlive_the_server(own_server):
    async with in_a_round(own_server) as table:
        await moves(table.bo, Accuse(ANA))
        await table.user.sees("Is Ana Kenneth?", "y Vote yes")
        clock = re.search(r"\d+:\d\d", table.user.lines[0])[0]
        own_server.kill()
        await table.user.sees("Connection lost")
        own_server.start()
        await table.user.sees_no("Connection lost")
        await table.user.sees("Is Ana Kenneth?", f"{clock} (")
        table.user.press("y")
        await table.user.sees("was Kenneth.", table.location, "Points")


async def test_a_key_meant_for_a_text_field_never_votes(shared_server):
    async with in_a_round(shared_server, questions="typed") as table:
        user = table.user
        await moves(table.ana, Ask(TESS, "Been here before?"))
        await user.sees("Ana: Been here before?", "› ")
        user.press(*"ma")
        await moves(table.bo, Accuse(ANA))
        await user.sees("It is your vote.")
        user.press(*"ny", "enter")
        await user.sees("› many", "A vote is running.")
        assert table.ana.view.round.table.ballot.waiting == (TESS,)

        user.press("escape", "n")
        await user.sees("Tess votes no.", "› many")
        user.press("enter")
        await user.sees("Tess: many", "a Ask")
        user.press("a", "enter", *"And you?", "enter")
        await moves(table.bo, Answer("[b]Never[/b]"))
        await user.sees("Tess → Bo: And you?", "Bo: [b]Never[/b]")


async def test_a_sentence_typed_at_a_field_that_never_opened_does_not_vote(shared_server):
    async with in_a_round(shared_server) as table:
        await moves(table.bo, Accuse(ANA))
        await table.user.sees("y Vote yes")
        table.user.press(*"any quick one")
        await table.user.click("Show card")
        await table.user.sees("Hide card", "y Vote yes")
        await table.user.click("Vote yes")
        await table.user.sees("Tess votes yes.")


async def test_accusing_asks_first(shared_server):
    async with in_a_round(shared_server) as table:
        table.user.press("x", "1")
        await table.user.sees("Accuse Ana? You get one")
        table.user.press("n", "x", "2", "y")
        await moves(table.ana, Vote(agree=False))
        await table.user.sees("The vote on Bo is over.")
        assert "x Accuse" not in table.user.screen


async def test_kenneth_searches_crosses_out_and_is_asked_before_guessing(shared_server):
    async with in_a_round(shared_server, as_kenneth=True) as table:
        user = table.user
        user.press("l", *"CAFE", "enter", "escape")
        await user.click("Bakery")
        await user.sees("✗Café", "✗Bakery")
        user.press("g", *table.location, "enter")
        await user.sees(f"Guess {table.location}? That ends the round.")
        assert not table.ana.view.round.over
        user.press("enter")
        await user.sees("Tess was Kenneth and guessed right", "+4")


async def test_a_whole_name_is_found_before_those_that_contain_it(shared_server):
    async with in_a_round(shared_server) as table:
        table.user.press("l", *"office", "enter", "escape")
        await table.user.sees("✗Office", " Post office")


def test_a_classic_last_call_offers_an_accusation_or_a_pass():
    settings = KennethSettings(rules="classic")
    table = KennethPlaying(Clock(left_ms=0), ANA, last_call=LastCall(TESS, deadline=42_000))
    players = (Player(ANA, "Ana"), Player(TESS, "Tess"))
    words = Words().at_table({ANA: "Ana", TESS: "Tess"}, settings)
    setup = KennethSetup(settings, (Term("Attic"), Term("Shed")))
    scene = Scene(words, players, setup, table, 0, you=TESS, offered=(Accuse(ANA), Pass()))
    view = View(Mock())
    visit = Mock(key=lambda names, command: key(names, words.command(command), Mock()))
    drawn = [*view.draw(scene, Size(78, 20)), *draw_keys(view.keys(scene, visit), words, 78)]
    screen = "\n".join(line.plain for line in drawn)
    assert "Time is up. Your turn: accuse someone, or pass. 0:42" in screen
    assert re.search("x Accuse.*z Pass", screen)


@pytest.mark.parametrize("questions", ["spoken", "typed"])
async def test_a_stuck_asker_gets_an_idea(shared_server, questions):
    async with in_a_round(shared_server, suggestions=True, questions=questions) as table:
        await moves(table.ana, Ask(BO, "Well?" if questions == "typed" else ""))
        if questions == "typed":
            await moves(table.bo, Answer("Yes."))
        await moves(table.bo, Ask(TESS, "So?" if questions == "typed" else ""))
        if questions == "typed":
            await table.user.sees("Bo: So?")
            table.user.press(*"No.", "enter")
        await table.user.click("Give me an idea")
        await table.user.sees("Idea: ")
        table.user.press("a", "enter", "enter")
        await eventually(lambda: table.ana.view.round.table.turn == ANA)


async def test_a_spectator_gets_no_card_and_no_moves(shared_server):
    async with in_a_round(shared_server) as table:
        code = table.code
    async with using(watching(Launch(url=shared_server.url, room=code))) as user:
        await user.sees("Watching", "No card this round", "Ana asks next.")
        assert not re.search("Accuse|Guess|Show card", user.screen)


async def test_the_card_turns_face_down_by_itself(shared_server, monkeypatch):
    monkeypatch.setattr("gamenight.clients.terminal.games.kenneth.view.PEEK_SECONDS", 1)
    async with in_a_round(shared_server) as table:
        await table.ana.send(Pause())
        await table.user.sees("Paused")
        face_down = card(table.user)
        table.user.press("c")
        await table.user.sees("Hide card")
        await table.user.sees("Show card", face_down)


@pytest.mark.parametrize("rules", ["standard", "classic"])
async def test_only_classic_rules_take_the_guess_away_during_a_vote(shared_server, rules):
    async with in_a_round(shared_server, rules=rules) as table:
        await moves(table.bo, Accuse(ANA))
        await table.user.sees("y Vote yes")
        assert ("g Guess" in table.user.screen) == (rules == "standard")
        table.user.press("n")
        await table.user.sees("Tess votes no.", "g Guess")


async def test_the_marks_beside_the_players_are_explained_while_in_use(shared_server):
    async with in_a_round(shared_server) as table:
        await moves(table.bo, Accuse(ANA))
        await table.user.sees("? is the suspect", "✓ votes yes")
        table.user.press("n")
        await table.user.sees("! has accused")
        assert "is the suspect" not in table.user.screen


async def test_typed_talk_is_shown_once(shared_server):
    async with in_a_round(shared_server, questions="typed") as table:
        for player, move in [(table.ana, Ask(BO, "How so?")), (table.bo, Answer("By bus"))]:
            await moves(player, move)
            await table.user.sees(move.text)
            assert table.user.screen.count(move.text) == 1
        await moves(table.bo, Ask(TESS, "And you?"))
        await table.user.sees("Bo: And you?", "› ")
        assert table.user.screen.count("And you?") == 1
