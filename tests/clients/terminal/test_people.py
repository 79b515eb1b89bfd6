"""Claims, absences, chat, and what stays in view."""

from gamenight.clients.api import Api
from gamenight.clients.launch import Launch
from gamenight.clients.terminal import playing, replaying
from gamenight.schemas.kenneth import Accuse, Answer, Ask, SkipTurn
from gamenight.schemas.room import (
    ApproveClaim,
    CallOff,
    HaveLooked,
    Hide,
    Reorder,
    Say,
    SetChat,
    ShareDevice,
    Start,
)
from tests.support.evening import table_at
from tests.support.proxy import Proxy
from tests.support.terminal import claimant, guests, in_a_round, moves, seated, using
from tests.support.waiting import eventually

ANA, BO, TESS = 1, 2, 3


async def test_that_is_me_shows_how_the_claim_stands_and_ends_in_the_seat(shared_server):
    async with table_at([shared_server.url], "kenneth", ["Ana"]) as table:
        launch = Launch(url=shared_server.url, room=table.code, name="Ana")
        async with using(playing(launch)) as user:
            await user.click("That is me: I am Ana")
            await user.sees("Asking Ana’s old device: 1", "Esc Cancel")
            table.host.connection.send(ApproveClaim(1))
            await user.sees("1 Ana you, host")


async def test_a_claim_is_answered_over_a_text_field_and_holds_the_voters_time(shared_server):
    async with in_a_round(shared_server) as table:
        user = table.user
        await moves(table.bo, Accuse(ANA))
        await user.sees("y Vote yes")
        user.press("w", *"hm")
        await user.sees("It is your vote. Press Esc to get to it. 0:5")
        async with claimant(shared_server.url, table.code, "Tess"):
            await user.sees("Another device says it is you, Tess", "get to it. Time waits")
            user.press("y", "ctrl+n")
            await user.sees("was turned down", "› hmy")
        async with claimant(shared_server.url, table.code, "Tess"):
            await user.click("Yes, let them in")
            await user.sees("has moved to another device", "Join a room")


async def test_anyone_seated_sees_the_countdown_over_a_dialog_and_can_veto(shared_server):
    async with in_a_round(shared_server) as table:
        await table.bo.go_home()
        table.user.press("?")
        async with claimant(shared_server.url, table.code, "Bo"):
            await eventually(lambda: ApproveClaim(1) in table.ana.view.controls)
            await table.ana.send(ApproveClaim(1))
            await table.user.sees("Bo’s seat moves to the new device in", "Ctrl+N No")
            table.user.press("ctrl+n")
            await table.user.sees("The claim to be Bo was turned down.")


async def test_a_seat_saved_for_another_address_is_offered_first(shared_server):
    async with seated(shared_server.url, game="kenneth") as first:
        pass
    with Proxy(shared_server.port) as moved:
        async with using(playing(Launch(url=moved.url, room=first.room, name="Tess"))) as user:
            await user.sees("You have a seat as Tess", moved.url)
            await user.click("2 Yes")
            await user.sees("1 Tess you, host")


async def test_renaming_and_sitting_out_are_in_the_menu_and_the_saved_seat_follows(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        await user.choose("Change my name")
        user.press("a", "enter")
        await user.sees("Tess is now called Tessa.", "m Menu")
        await user.choose("Sit out")
        await user.sees("Tessa you, host, sitting out")
    assert user.app.parting.endswith('--name "Tessa"')


async def test_the_host_is_warned_of_someone_away_and_can_skip_them(shared_server):
    async with (
        seated(shared_server.url, game="shut-the-box") as user,
        guests(shared_server.url, user.room, "Bo") as [bo],
    ):
        await user.sees("2 Bo")
        await user.app.page.visit.send(Reorder((2, 1)))
        await bo.go_home()
        await user.sees("would be dealt in: Bo", "> Start without")
        user.press("s")
        await user.sees("Waiting for Bo, who is away.", "> Skip Bo")
        user.press(">")
        await user.sees("Your turn: roll")


async def test_chat_leaves_the_news_and_a_draft_alone_and_a_refused_line_stays(shared_server):
    async with (
        table_at([shared_server.url], "shut-the-box", ["Ana"]) as table,
        seated(shared_server.url, room=table.code) as user,
    ):
        await table.order(Start())
        await user.sees("Round 1: Shut the Box.")
        user.press("w", *"one mo", "escape")
        await table.order(Say("[b]Hi[/b]"))
        await user.sees("Ana: [b]Hi[/b]", "Round 1: Shut the Box.")
        await table.order(SetChat(on=False))
        await user.sees("w Talk")
        user.press("w", *"re", "enter")
        await user.sees_that(lambda screen: screen.count("turned chat off") == 2)
        await user.sees("› one more")
        await table.order(SetChat(on=True))
        user.press("enter")
        await user.sees("Tess: one more")


async def test_all_of_a_rounds_talk_is_one_conversation_to_read_back(shared_server):
    async with in_a_round(shared_server, questions="typed") as table:
        user = table.user
        await moves(table.ana, Ask(BO, "First?"))
        for number in range(6):
            await table.ana.send(Say(f"a{number}"))
            await table.bo.send(Say(f"b{number}"))
        await moves(table.bo, Answer("Last."))
        await user.sees("Bo: Last.", "↑ w More")
        await table.ana.send(CallOff())
        await user.sees("was called off", "↑ w More")
        user.press("w")
        await user.sees("Ana → Bo: First?", "Bo: b3", "Bo: Last.")
        rounds = await Api(shared_server.url).replays(table.code)
    async with using(replaying(Launch(), rounds, 1)) as user:
        user.press("w")
        await user.sees("Ana → Bo: First?", "Bo: b3", "Bo: Last.")


async def test_a_draft_ends_with_its_turn_and_the_rest_of_it_lands_nowhere(shared_server):
    async with in_a_round(shared_server, questions="typed") as table:
        user = table.user
        await moves(table.ana, Ask(TESS, "Well?"))
        await user.sees("Ana: Well?", "› ")
        user.press(*"It is ")
        await user.sees("› It is")
        await table.ana.send(CallOff())
        await user.sees_no("› ")
        user.press(*"quiet", "tab")
        await user.sees("Tab Result")


async def test_a_question_never_turns_into_an_answer(shared_server):
    async with in_a_round(shared_server, questions="typed") as table:
        user = table.user
        for _ in range(2):
            await moves(table.ana, SkipTurn())
        await user.sees("a Ask")
        user.press("a", "enter", *"Why")
        await user.sees("› Why")
        await moves(table.ana, SkipTurn())
        await user.sees_no("› ")
        await moves(table.ana, Ask(TESS, "Well?"))
        await user.sees("Ana: Well?", "› ")
        assert "Why" not in user.screen


async def test_the_clock_is_seen_to_wait_while_cards_are_passed_round(shared_server):
    async with (
        table_at([shared_server.url], "kenneth", ["Ana", "Bo"]) as table,
        seated(shared_server.url, room=table.code) as user,
    ):
        await table.order(ShareDevice(shared=True))
        await table.order(Start())
        await user.sees("The clock waits while cards are passed round: Ana.")
        assert "g Guess" not in user.screen
        await table.order(HaveLooked())
        await user.sees("Ana asks next.", "g Guess")
        await user.sees_no("The clock waits")


async def test_what_was_kept_about_a_hidden_player_is_dropped(shared_server):
    async with in_a_round(shared_server, questions="typed") as table:
        user = table.user
        await moves(table.ana, Ask(BO, "Well?"))
        await moves(table.bo, Answer("Rude"))
        await user.choose("What has happened")
        await user.sees("Bo answers: Rude")
        await table.ana.send(Hide(BO))
        await user.sees("hidden, as Anon 1")
        assert "Rude" not in user.screen
