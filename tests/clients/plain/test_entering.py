import pytest

from gamenight.clients.connection import Timings
from gamenight.schemas.errors import Refusal
from tests.support.proxy import Proxy


@pytest.mark.parametrize("again", [{"game": "kenneth", "name": "Ann"}, {"name": None}])
async def test_a_restarted_client_has_the_same_seat_card_and_clock(people, again):
    ann, *_ = await people.round_of("kenneth", "Ann", "Bob", "Cy")
    await ann.types("pause")
    card, clock = await ann.types("card"), await ann.types("clock")
    await ann.is_killed()
    back = await people.play(**again, room=None if "game" in again else ann.room)
    assert back.lines[0] == f"Room {ann.room}: Kenneth. You are Ann."
    assert clock in back.lines
    assert await back.types("card") == card


async def test_the_name_of_a_seat_in_use_is_taken(people):
    sam = await people.play("Sam", game="kenneth")
    with pytest.raises(Refusal, match="name-taken"):
        await people.play("sam ", room=sam.room)


async def test_new_makes_another_room_where_the_same_command_would_go_back(people):
    first = await people.play("Ann", game="kenneth")
    await first.is_killed()
    assert (await people.play("Ann", game="kenneth", new=True)).room != first.room


async def test_the_end_of_input_quits_after_every_line_and_keeps_the_seat(people):
    ann, bob = await people.table("shut-the-box", "Ann", "Bob")
    ann.type_ahead("set levers 12", "set stake 5", "start", "roll", None)
    await ann.task
    await bob.hears("Ann is away")
    assert bob.find("^Levers: 12")
    assert bob.find("^Stake.*: 5")
    assert bob.find("^Ann rolled")
    assert ann.lines[-1].endswith(f'gamenight play {people.url}/{ann.room} --name "Ann"')


async def test_leaving_is_confirmed_and_the_seat_is_not_gone_back_to_unasked(people):
    ann, bob = await people.table("kenneth", "Ann", "Bob")
    assert "Cancelled" in await bob.types("leave", "no")
    bob.type_ahead("leave", "ok", None)
    await bob.task
    assert bob.lines[-1] == "You have left the room."
    await ann.hears("Bob left")
    assert (await people.play("Bob")).room != ann.room


async def test_a_removed_player_is_told_and_stays_out_even_if_away_at_the_time(people):
    ann, bob, cy = await people.table("kenneth", "Ann", "Bob", "Cy")
    await cy.is_killed()
    await ann.types("remove bob", "ok", "remove cy", "yes")
    with pytest.raises(Refusal, match="no-seat"):
        await bob.task
    for name in ("Bob", "Cy", "Cy"):
        with pytest.raises(Refusal, match="no-seat") as refused:
            await people.play(name, room=ann.room)
        assert refused.value.details["why"] == "removed"


async def test_someone_at_a_keyboard_is_asked_for_what_is_missing(people):
    ann = people.launch(at_keyboard=True)
    await ann.types("darts", "ken", "Ann")
    assert ann.find("Kenneth. You are Ann")
    bob = people.launch(at_keyboard=True, room=ann.room)
    assert "The name Ann is taken" in await bob.types("")
    assert "You are Bob" in await bob.types("2", "Bob")


async def test_a_silent_line_is_announced_and_a_move_typed_meanwhile_arrives(people, shared_server):
    timings = Timings(ping=0.05, silence=1, patience=3, longest_retry=0.1)
    with Proxy(shared_server.port) as proxy:
        (ann,) = await people.round_of("shut-the-box", "Ann", url=proxy.url, timings=timings)
        proxy.drop()
        ann.type_ahead("roll")
        await ann.hears("Connection lost")
        proxy.restore()
        await ann.hears("Connected again")
        await ann.hears("^Close levers that add up to")


async def test_a_seat_that_is_gone_leads_to_the_question_of_which_game(people):
    ann, bob = await people.table("kenneth", "Ann", "Bob")
    await bob.is_killed()
    await ann.types("remove bob", "ok")
    back = await people.play("Bob", at_keyboard=True)
    assert back.lines[0].startswith("The host removed you")
    assert (await back.types("2")).startswith("Which game?")
