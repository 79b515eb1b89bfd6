""" "That is me": moving a seat to another device."""

import asyncio

import pytest

from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.playing import call_off_rounds
from tests.support.raw_client import fresh_token, in_step
from tests.support.virtual_time import virtual_now


def claims(view):
    return view["room"].get("claims", [])


def stage_is(stage):
    return lambda view: [claim["stage"] for claim in claims(view)] == [stage]


def answers(player):
    return [c["type"] for c in player.view["controls"] if c["type"].endswith("-claim")]


async def claim(node, host, name="Player 2"):
    phone = await node.connect()
    await phone.enter("claim", name=name, room=host.code)
    return phone


async def let_in(phone):
    await phone.until(lambda message: message["type"] == "welcome")
    return await phone.receive()


async def goes_away(player, witness):
    player.handler.end()
    await witness.sees(lambda view: any(seat.get("away") for seat in view["room"]["seats"]))


async def kenneth_round(node, count=4):
    players = await node.table("kenneth", count)
    await players[0].act("start")
    await in_step(players)
    return players


@in_virtual_time
async def test_a_yes_from_the_seats_own_device_moves_the_seat_at_once_even_across_nodes():
    node = LocalNode()
    host, old, *_ = await kenneth_round(node)
    await host.act("lock", locked=True)
    phone = await claim(LocalNode(node.disk), host, " player 2")
    await old.sees(stage_is("asking"))
    await host.sees(stage_is("asking"))
    assert (answers(old), answers(host)) == (["approve-claim", "refuse-claim"], [])
    assert await host.act("approve-claim", claim=1) == "not-offered"

    assert await old.act("approve-claim", claim=1) is None

    view = await let_in(phone)
    assert (view["you"], view["round"]["hand"]) == (2, old.view["round"]["hand"])
    told = (await host.sees(lambda view: not claims(view)))["notices"]
    assert told == [{"type": "claim", "name": "Player 2", "outcome": "granted"}]
    for error in (await old.error(), (await node.resume(old)).welcome):
        assert (error["code"], error["details"]["why"]) == ("no-seat", "replaced")


@in_virtual_time
async def test_a_no_from_the_seats_own_device_ends_the_claim_even_if_it_is_sent_again():
    node = LocalNode()
    host, holder = await node.table(count=2)
    phone = await claim(node, host)

    await holder.act("refuse-claim", claim=1)

    again = await node.connect()
    repeated = await again.enter("claim", name="Player 2", room=host.code, token=phone.token)
    for error in (await phone.error(), repeated):
        assert (error["code"], error["details"]) == ("claim-refused", {"why": "refused"})
    assert await holder.act("approve-claim", claim=1) == "no-such-claim"


@in_virtual_time
async def test_after_15_seconds_of_silence_the_host_is_asked_and_nobody_else():
    node = LocalNode()
    host, _, third = await node.table(count=3)
    opened, phone = virtual_now(), await claim(node, host)

    await host.sees(stage_is("waiting"))
    await third.sees(stage_is("waiting"))

    assert 15_000 <= virtual_now() - opened <= 16_000
    assert (await phone.receive())["approvers"] == ["Player 1"]
    assert await third.act("approve-claim", claim=1) == "not-offered"
    assert await host.act("approve-claim", claim=1) is None
    assert (await let_in(phone))["you"] == 2


@in_virtual_time
async def test_in_a_round_with_secrets_a_countdown_follows_and_the_claimant_sees_nothing_before():
    node = LocalNode()
    host, lost, *_ = await kenneth_round(node)
    await goes_away(lost, host)
    phone = await claim(node, host)
    await host.act("approve-claim", claim=1)
    approved = virtual_now()
    assert await phone.act("kenneth.accuse", step=0, suspect=1) == "no-seat"

    before = []
    while (message := await phone.receive())["type"] != "welcome":
        before.append(message["type"])

    assert set(before) <= {"claiming"}
    assert 20_000 <= virtual_now() - approved <= 21_000
    assert (await phone.receive())["round"]["hand"] == lost.view["round"]["hand"]


@in_virtual_time
async def test_anyone_seated_can_veto_in_the_countdown():
    node = LocalNode()
    host, lost, third, _ = await kenneth_round(node)
    await goes_away(lost, host)
    phone = await claim(node, host)
    await host.act("approve-claim", claim=1)
    await asyncio.sleep(19)

    assert await third.act("refuse-claim", claim=1) is None

    assert (await phone.error())["code"] == "claim-refused"
    assert (await node.resume(lost)).view["you"] == 2


@in_virtual_time
async def test_a_countdown_that_ran_out_in_an_outage_starts_again():
    node = LocalNode()
    host, lost, *_ = await kenneth_round(node)
    await goes_away(lost, host)
    phone = await claim(node, host)
    await host.act("approve-claim", claim=1)
    await node.stop()
    await asyncio.sleep(40)

    again = await LocalNode(node.disk).connect()
    message = await again.enter("claim", name="Player 2", room=host.code, token=phone.token)

    assert message["claim"]["until"] == virtual_now() + 20_000


@in_virtual_time
async def test_anyone_approves_for_the_hosts_seat_and_a_countdown_follows():
    node = LocalNode()
    host, second, third = await node.table(count=3)
    await goes_away(host, third)
    phone = await claim(node, host, "Player 1")
    assert phone.welcome["approvers"] == ["Player 2", "Player 3"]

    await third.act("approve-claim", claim=1)

    await second.sees(stage_is("countdown"))
    view = await let_in(phone)
    assert view["you"] == view["room"]["host"] == 1


@pytest.mark.parametrize("locked", [False, True])
@in_virtual_time
async def test_with_nobody_to_ask_only_an_unlocked_room_approves_after_a_minute(locked):
    node = LocalNode()
    host, _ = await node.table(count=2)
    await host.act("lock", locked=locked)
    await node.stop()
    opened, phone = virtual_now(), await claim(LocalNode(node.disk), host)

    end = await phone.until(lambda message: message["type"] != "claiming")

    assert (end["type"], (virtual_now() - opened) // 2000) == (
        ("error", 150) if locked else ("welcome", 30)
    )


@in_virtual_time
async def test_a_table_that_is_there_and_says_nothing_lets_nobody_in():
    node = LocalNode()
    host, lost = await node.table(count=2)
    await goes_away(lost, host)

    phone = await claim(node, host)

    end = await phone.until(lambda message: message["type"] != "claiming")
    assert (end["code"], end["details"]) == ("claim-refused", {"why": "lapsed"})


@in_virtual_time
async def test_a_seat_has_one_claim_at_a_time_until_its_claimant_goes():
    node = LocalNode()
    host, _ = await node.table(count=2)
    first = await claim(node, host)
    assert (await claim(node, host)).welcome["code"] == "claim-open"

    first.handler.end()
    await asyncio.sleep(3)
    second = await claim(node, host)
    assert second.welcome["claim"]["number"] == 2
    second.handler.end()
    await host.sees(claims)

    told = (await host.sees(lambda view: not claims(view)))["notices"]
    assert told == [{"type": "claim", "name": "Player 2", "outcome": "lapsed"}]


@in_virtual_time
async def test_approving_a_claim_whose_claimant_has_gone_moves_no_seat():
    node = LocalNode()
    host, holder = await node.table(count=2)
    (await claim(node, host)).handler.end()
    await asyncio.sleep(3)

    await holder.act("approve-claim", claim=1)

    assert (holder.view["you"], claims(holder.view)) == (2, [])
    assert (await node.resume(holder)).view["you"] == 2


@in_virtual_time
async def test_a_voters_time_waits_for_a_claim_once_a_round():
    node = LocalNode()
    host, lost, *_ = await kenneth_round(node)
    await host.act("kenneth.accuse", suspect=4)
    await goes_away(lost, host)
    await claim(node, host)
    await asyncio.sleep(120)

    await host.act("refuse-claim", claim=1)

    assert host.table["ballot"]["deadline"] == (deadline := virtual_now() + 60_000)
    await claim(node, host)
    await host.sees(lambda view: "ballot" not in view["round"]["table"])
    assert virtual_now() == deadline


@in_virtual_time
async def test_a_voter_whose_time_waits_cannot_be_skipped_until_the_claim_is_refused():
    node = LocalNode()
    host, lost, *_ = await kenneth_round(node)
    await host.act("kenneth.accuse", suspect=4)
    await goes_away(lost, host)
    await claim(node, host)
    await host.sees(stage_is("waiting"))

    assert "skip" not in [control["type"] for control in host.view["controls"]]
    assert await host.act("skip", player=2) == "claim-open"
    await host.act("refuse-claim", claim=1)
    assert await host.act("skip", player=2) is None


@in_virtual_time
async def test_a_hidden_player_claims_their_seat_by_their_old_name_which_nobody_sees():
    node = LocalNode()
    host, lost = await node.table("shut-the-box", 2)
    await host.act("hide", player=2)
    await goes_away(lost, host)

    refusal = await (await node.connect()).enter("join", name="Player 2", room=host.code)
    assert (refusal["code"], refusal["details"]["claim"]) == ("name-taken", "Player 2")
    phone = await claim(node, host)
    await host.sees(stage_is("waiting"))
    assert "Player 2" not in str(host.view)
    await host.act("approve-claim", claim=1)
    assert (await let_in(phone))["you"] == 2

    await host.act("remove", player=2)
    refusal = await (await node.connect()).enter("join", name="Player 2", room=host.code)
    assert refusal["code"] == "name-removed"


@in_virtual_time
async def test_a_full_room_and_a_long_name_offer_a_claim_and_a_similar_name_does_not():
    node = LocalNode()
    host, *_ = await node.table(count=19)
    await (await node.connect()).enter("join", name="M" * 24, room=host.code)

    async def refusal(kind, name):
        error = await (await node.connect()).enter(kind, name=name, room=host.code)
        return error["code"], error["details"].get("claim")

    assert await refusal("join", "m" * 24) == ("room-full", "m" * 24)
    assert await refusal("join", "Player 2 B") == ("room-full", None)
    assert await refusal("claim", "Plаyer 2") == ("nobody-to-claim", None)
    assert await refusal("claim", "pláyer-2") == ("nobody-to-claim", "Player 2")
    assert (await claim(node, host, "m" * 24)).welcome["claim"]["player"] == 20


async def has_played_and_gone(node, how):
    host, guest = await node.table(count=2)
    await call_off_rounds(host, 1)
    await in_step([host, guest])
    await (guest.act("leave") if how == "left" else host.act("remove", player=2))
    assert (await guest.error())["details"]["why"] == how
    await host.sees(lambda view: view["room"].get("departed"))
    return host, guest


def rows(view):
    return [total["player"] for total in view["room"]["lobby"]["totals"]]


@in_virtual_time
async def test_a_device_that_leaves_and_joins_again_is_the_same_player_if_the_room_is_open():
    node = LocalNode()
    host, guest = await has_played_and_gone(node, "left")
    entrance = {"name": "Dee", "room": host.code, "token": guest.token}
    await host.act("lock", locked=True)
    assert (await (await node.connect()).enter("join", **entrance))["code"] == "room-locked"
    await host.act("lock", locked=False)

    view = await (await node.connect()).enter("join", **entrance)

    assert (view["you"], rows(view), view["room"].get("departed")) == (2, [1, 2], None)
    assert view["room"]["seats"][1]["name"] == "Dee"


@in_virtual_time
async def test_a_join_that_was_held_up_on_a_closed_socket_does_not_undo_leaving():
    node = LocalNode()
    host, guest = await has_played_and_gone(node, "left")
    abandoned = await node.connect()
    abandoned.inbox.hang_up()

    refusal = await abandoned.enter("join", name="Player 2", room=host.code, token=guest.token)

    assert (refusal["code"], refusal["details"]["why"]) == ("no-seat", "left")
    assert list(node.rooms[host.code].history.room.seats) == [1]


@in_virtual_time
async def test_another_device_under_a_departed_name_is_asked_first_or_else_is_a_new_player():
    node = LocalNode()
    host, _ = await has_played_and_gone(node, "left")
    phone, entrance = await node.connect(), {"name": "Player 2", "room": host.code}

    asked = await phone.enter("join", ask_first=True, **entrance)

    assert (asked["code"], asked["details"]["claim"]) == ("name-was-here", "Player 2")
    assert (await phone.enter("join", **entrance))["you"] == 3


@in_virtual_time
async def test_a_granted_claim_that_is_sent_again_after_a_removal_opens_no_new_one():
    node = LocalNode()
    host, old = await node.table(count=2)
    phone = await claim(node, host)
    await old.sees(stage_is("asking"))
    await old.act("approve-claim", claim=1)
    await let_in(phone)
    await host.sees(lambda view: not claims(view))
    assert await host.act("remove", player=2) is None

    again = {"name": "Player 2", "room": host.code, "token": phone.token}
    refusal = await (await node.connect()).enter("claim", **again)

    assert (refusal["code"], refusal["details"]["why"]) == ("no-seat", "removed")


@in_virtual_time
async def test_a_removed_players_token_and_name_get_in_only_by_a_claim():
    node = LocalNode()
    host, guest = await has_played_and_gone(node, "removed")
    phone = await node.connect()

    by_token = await phone.enter("join", name="Zed", room=host.code, token=guest.token)
    by_name = await phone.enter("join", name="player 2", room=host.code, token=fresh_token())

    assert (by_token["code"], by_token["details"]["why"]) == ("no-seat", "removed")
    assert (by_name["code"], by_name["details"]["claim"]) == ("name-removed", "player 2")
    phone = await claim(node, host)
    await host.act("approve-claim", claim=1)
    assert rows(await let_in(phone)) == [1, 2]
    old = await (await node.connect()).enter("join", name="Zed", room=host.code, token=guest.token)
    assert old["details"]["why"] == "replaced"


@in_virtual_time
async def test_a_departed_player_needs_a_free_name_when_the_claim_is_approved():
    node = LocalNode()
    host, _ = await has_played_and_gone(node, "left")
    await claim(node, host)

    await (await node.connect()).enter("join", name="Player 2", room=host.code)

    assert await host.act("approve-claim", claim=1) == "name-taken"


@in_virtual_time
async def test_someone_who_left_a_round_and_comes_back_sees_no_card_until_the_next_deal():
    node = LocalNode()
    players = await kenneth_round(node, 5)
    host, leaver = players[0], next(p for p in players[1:] if "location" in p.view["round"]["hand"])
    await leaver.act("leave")
    phone = await claim(node, host, f"Player {leaver.view['you']}")
    await host.act("approve-claim", claim=1)

    round_ = (await let_in(phone))["round"]

    assert (round_.get("hand"), round_.get("actions")) == (None, None)
    assert round_["left"] == [leaver.view["you"]]
    assert await phone.act("kenneth.accuse", suspect=1) == "not-in-round"
    assert await phone.act("leave") is None


@in_virtual_time
async def test_everyone_is_told_that_time_waits_once_the_turn_reaches_a_claimed_seat():
    node = LocalNode()
    host, _ = players = await node.table(count=2)
    await host.configure(move_seconds=60)
    await host.act("start")
    await in_step(players)
    await claim(node, host)
    await host.sees(claims)
    assert not claims(host.view)[0].get("holds_time")

    while host.table["player"] == 1:
        move = dict(host.view["round"]["actions"][0])
        assert await host.act(move.pop("type"), **move) is None

    assert claims(host.view)[0].get("holds_time")
