import pytest

from gamenight.schemas.errors import Refusal
from tests.support.plain import finish_box_round
from tests.support.proxy import Proxy


async def test_the_host_reorders_locks_switches_game_and_hands_over(people):
    ann, bob, cy = await people.table("kenneth", "Ann", "Bob 🐺", "Cy")
    assert "The seats are now: Cy, Ann, and Bob 🐺." in await ann.types("order cy, 1, bob")
    assert "exactly once" in await ann.types("order 1 2")
    await ann.types("lock")
    with pytest.raises(Refusal, match="room-locked"):
        await people.play("Di", room=ann.room)
    await ann.types("unlock", "game shut", "bot expert", "hand-over bob", "ok")
    await bob.until(lambda: "start" in bob.choices)
    assert "Bob 🐺 (you, host); 4 " in await bob.types("players")
    assert "(expert bot)" in await bob.types("players")
    await cy.hears("Waiting for Bob 🐺 to start")
    assert "not something that you can type now" in await ann.types("start")


async def test_a_room_without_a_host_can_be_taken_over(people):
    ann, bob = await people.table("kenneth", "Ann", "Bob")
    ann.type_ahead("leave", "ok")
    await bob.until(lambda: "take-over" in bob.choices)
    assert "Bob is now the host." in await bob.types("take-over")


async def test_the_loser_of_a_race_to_take_over_is_told_who_won(people, shared_server):
    ann, bob = await people.table("kenneth", "Ann", "Bob")
    with Proxy(shared_server.port) as proxy:
        cy = await people.play("Cy", room=ann.room, url=proxy.url)
        ann.type_ahead("leave", "ok")
        await cy.until(lambda: "take-over" in cy.choices and "take-over" in bob.choices)
        proxy.drop(replies=False)
        cy.type_ahead("take-over")
        await cy.until(lambda: proxy.dropped_bytes)
        await bob.types("take-over")
        proxy.restore()
        proxy.cut()
        await cy.hears("Bob is the host now, so you cannot take over")


async def test_an_away_players_seat_goes_to_a_newcomer(people):
    ann, bob = await people.round_of("shut-the-box", "Ann", "Bob")
    await finish_box_round([ann, bob])
    await bob.is_killed()
    await people.play("Cy", room=ann.room)
    await ann.hears("Bob is away")
    await ann.hears("Cy joined")
    assert "Cy took over Bob’s seat" in await ann.types("give-seat bob cy", "ok")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("set", "Minutes a round: 8. To change it, type set minutes and then: 1-20"),
        ("set minutes=3", "Minutes a round: 3."),
        ("set vote-seconds 5", "Seconds to vote: 5."),
        ("set suggestions ON", "Question ideas: On."),
        ("set alias Uncle Bob", "Name of the odd one out: Uncle Bob."),
        ("set minutes 21", "The setting “minutes” takes: 1-20"),
        ("set rules", "The setting “rules” takes: standard, classic"),
        ("set alias", "the setting “alias”"),
        ("set colour red", "This game has no setting “colour”"),
        ("language xx", "There is no language “xx”"),
        (
            "dance",
            "You can type: game shut-the-box; bot casual; bot expert; set; deck; solo; help.",
        ),
        ("help", "  lock: Lock the room"),
        ("totals", "No round has finished yet."),
    ],
)
async def test_each_line_in_the_lobby_gets_its_answer(people, line, answer):
    ann = await people.play("Ann", game="kenneth")
    assert answer in await ann.types(line)


async def test_the_rules_follow_the_settings(people):
    (ann,) = await people.table("kenneth", "Ann", settings=["alias Bertil"])
    assert "Classic" not in await ann.types("rules")
    await ann.types("set rules classic")
    assert "Bertil cannot guess then" in await ann.types("rules")


async def test_a_latecomer_and_a_spectator_are_told_where_they_stand(people):
    ann, *_ = await people.round_of("kenneth", "Ann", "Bob", "Cy")
    late, watcher = await people.play("Di", room=ann.room), await people.watch(ann.room)
    assert late.find("will be dealt in at the next")
    assert watcher.choices == late.choices == ["locations", "help"]
    watcher.type_ahead(None)
    await ann.types("call-off", "ok")
    await watcher.hears("The round was called off")
