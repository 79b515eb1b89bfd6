"""Claims, absences and chat, line by line."""

import pytest

from gamenight.clients.alerts import BELL
from gamenight.clients.plain import client, typist
from gamenight.clients.seats import new_seat
from gamenight.schemas.errors import Refusal
from tests.support.plain import finish_box_round
from tests.support.proxy import Proxy


async def test_a_seat_moves_to_another_terminal_when_its_own_agrees(people):
    ann, bob = await people.round_of("shut-the-box", "Ann", "Bob")
    new = people.launch(name="bob", room=ann.room, at_keyboard=True)
    assert "Asking Bob’s old device" in await new.types("1")
    await bob.hears("Another device says it is you, Bob")
    assert "approve Bob" in bob.choices
    await bob.types("refuse")
    await new.hears("The table said no")
    await new.types("1")
    await bob.until(lambda: "approve Bob" in bob.choices)
    bob.type_ahead("approve")
    await bob.task
    assert bob.lines[-1].endswith("has moved to another device.")
    await new.hears("You are Bob")
    assert "1 Ann (host); 2 Bob (you)." in await new.types("players")


async def test_a_time_limit_is_said_to_wait_for_a_claim(people):
    ann, _ = await people.round_of("shut-the-box", "Ann", "Bob", settings=["move-seconds 60"])
    assert (await ann.types("clock")).startswith("Time left: ")
    people.launch(name="Ann", room=ann.room, claim=True)
    await ann.hears("Another device says it is you")
    assert await ann.types("clock") == "Ann’s time waits meanwhile."


async def test_a_claimant_can_give_up(people):
    ann = await people.play("Ann", game="kenneth")
    new = people.launch(name="Ann", room=ann.room, claim=True, at_keyboard=True)
    await new.hears("Type cancel")
    new.type_ahead("cancel")
    await new.task
    assert new.lines[-1] == "Cancelled."


async def test_a_pipe_is_told_how_to_claim_and_its_script_waits_for_the_seat(people):
    ann, bob = await people.table("kenneth", "Ann", "Bob")
    await ann.types("remove bob", "ok")
    assert ann.find("Lock the room too\\? If so, type lock")
    with pytest.raises(Refusal, match="no-seat"):
        await bob.task
    with pytest.raises(Refusal, match="no-seat") as refused:
        await people.play("Bob", room=ann.room)
    assert refused.value.__notes__[0].endswith(f'{ann.room} --name "Bob" --claim')
    back = people.launch(name="Bob", room=ann.room, claim=True)
    back.type_ahead("say Sorry", None)
    await back.hears("Waiting for Ann to let Bob in")
    await ann.hears("says they are Bob. Is that right")
    await ann.types("approve")
    await back.task
    await ann.hears("^Bob: Sorry")
    assert (await people.play("Bob", room=ann.room)).find("You are Bob")


async def test_one_row_of_totals_lasts_through_a_rename_and_leaving(people):
    ann, dee = await people.round_of("shut-the-box", "Ann", "De")
    await finish_box_round([ann, dee])
    await dee.types("rename Dee")
    dee.type_ahead("leave", "ok")
    await dee.task
    await ann.hears("Dee left")
    assert "Dee (left): won" in await ann.types("totals")
    stranger = people.launch(name="Dee", room=ann.room, new=True, at_keyboard=True)
    await stranger.hears("This room already knows someone called Dee")
    await people.play("Dee", room=ann.room)
    await ann.hears("Dee joined")
    totals = await ann.types("totals")
    assert (totals.count("Dee"), "left" in totals) == (1, False)


async def test_a_saved_seat_follows_a_server_that_moved_only_if_a_person_agrees(
    people, shared_server
):
    ann = await people.play("Ann", game="kenneth")
    await ann.is_killed()
    with Proxy(shared_server.port) as moved:
        there = {"name": "Ann", "room": ann.room, "url": moved.url}
        with pytest.raises(Refusal, match="name-taken"):
            await people.launch(**there).task
        assert "is taken" in await people.launch(**there, at_keyboard=True).types("no")
        assert "You are Ann" in await people.launch(**there, at_keyboard=True).types("yes")


async def test_the_host_skips_a_friend_who_is_away_and_starts_without_them(people):
    ann, bob = await people.table("shut-the-box", "Ann", "Bob")
    await ann.types("order bob ann")
    await bob.is_killed()
    await ann.hears("Away, but would be dealt in: Bob")
    assert "Waiting for Bob, who is away" in await ann.types("start")
    assert "skip NAME" in ann.choices
    assert "Your roll" in await ann.types("skip")
    await ann.types("call-off", "ok", "start-without-away")
    assert "Bob (away, sitting out)" in await ann.types("players")


async def test_someone_who_sits_out_or_left_the_round_only_watches(people):
    ann, bob, *others = await people.table("kenneth", "Ann", "Bob", "Cy", "Di", "Ed")
    await bob.types("sit-out")
    await ann.types("start")
    for person in (bob, *others):
        await person.hears("^Round 1")
    assert "You are sitting out" in await bob.types("look")
    assert "Bob is in again" in await bob.types("sit-in")
    # The round would end if Kenneth left it.
    leaver = others[(await others[0].types("card")).startswith("You are Kenneth")]
    leaver.type_ahead("leave", "ok")
    await leaver.task
    back = await people.play(leaver.find(r"^Room .* You are (\w+)")[1], room=ann.room)
    assert "card" not in back.choices
    assert back.find("You are watching this round")


async def test_chat_disturbs_neither_a_question_nor_a_move(people, monkeypatch):
    monkeypatch.setattr(client, "REACTION_SECONDS", 3600)
    ann, bob, cy = await people.round_of("kenneth", "Ann", "Bob", "Cy", at_keyboard=True)
    watcher = await people.watch(ann.room)
    await ann.types("accuse cy")
    await cy.types("say Not me")
    await ann.hears("^Cy: Not me")
    assert "Ann accuses Cy" in await ann.types("yes")
    await cy.types("say Really")
    await bob.hears("^Cy: Really")
    assert bob.find("^Time left: ")
    assert "Bob votes yes" in await bob.types("yes")
    await watcher.hears("^Cy: Really")
    told = await bob.types("replay")
    assert told.index("Cy: Not me") < told.index("Ann accuses") < told.index("Cy: Really")


async def test_all_the_talk_can_be_read_back_and_a_refused_line_is_handed_back(people):
    ann, bob = await people.table("kenneth", "Ann", "Bob")
    await ann.types(*(f"say a{number}" for number in range(5)))
    await bob.types(*(f"say b{number}" for number in range(5)))
    assert "2 earlier lines are left out" in await bob.types("look")
    assert len((await bob.types("talk")).splitlines()) == 10
    await ann.types("chat off")
    await bob.hears("Chat is off")
    await bob.types("say One more thing")
    await bob.hears("Not sent: One more thing")


async def test_a_move_does_not_wait_for_chat_that_came_too_fast(people, monkeypatch):
    (ann,) = await people.round_of("shut-the-box", "Ann", at_keyboard=True)
    monkeypatch.setattr(typist, "KEYBOARD_WAIT_SECONDS", 0)
    await ann.types(*(f"say {number}" for number in range(7)))
    await ann.hears("Sending it in a moment")
    await ann.types("roll")
    await ann.hears("^Ann rolled")
    assert not ann.find("^Ann: 6")


async def test_a_seat_left_in_a_room_that_is_gone_ends_in_the_refusal(people):
    with new_seat(people.url, "Ann", room="BBBBB") as seat:
        seat.save(departed="left")
    with pytest.raises(Refusal, match="no-such-room"):
        await people.play("Ann", room="BBBBB")


async def test_alerts_ring_until_they_are_turned_off(people):
    ann, bob = await people.table("shut-the-box", "Ann", "Bob")
    await bob.types("alerts off")
    await ann.types("start")
    await bob.hears("Round 1")
    assert (BELL in ann.signals, BELL in bob.signals) == (True, False)


async def test_the_host_hides_someone_who_spoke_and_left_before_the_host_came_back(people):
    ann, rude = await people.table("kenneth", "Ann", "Rude")
    await ann.is_killed()
    await rude.types("say Something rude")
    rude.type_ahead("leave", "ok")
    await rude.task
    ann = await people.play("Ann", room=ann.room)

    await ann.types("hide rude", "ok")

    assert await ann.types("talk") == "Anon 1: Anon 1"
