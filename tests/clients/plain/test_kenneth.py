import pytest

from gamenight.clients.plain import client
from gamenight.schemas.errors import Refusal

NAMES = ("Ann", "Bob", "Cy")


async def cards(table):
    return [await person.types("card") for person in table]


async def test_nothing_on_screen_gives_a_secret_away_until_the_card_is_asked_for(people):
    table = await people.round_of("kenneth", *NAMES, "Di")
    dealt = [person.lines[person.lines.index("Round 1: Kenneth.") :] for person in table[1:]]
    assert dealt[0][:-1] == dealt[1][:-1] == dealt[2][:-1]
    assert {tuple(person.choices) for person in table[1:]} == {
        ("accuse NAME", "guess LOCATION", "card", "locations", "help")
    }
    assert sorted(card[:9] for card in await cards(table)) == [*["Location:"] * 3, "You are K"]


async def test_kenneth_guesses_by_name_after_confirming(people):
    table = await people.round_of("kenneth", *NAMES)
    hands = await cards(table)
    kenneth = table[hands.index("You are Kenneth. Work out the location.")]
    other = next(person for person in table if person is not kenneth)
    location = other.find(r"^Location: (.*)\. Role")[1]
    assert "Only Kenneth can guess" in await other.types("guess 1")
    assert f"Guess {location}? That ends" in await kenneth.types(f"guess {location.upper()}")
    assert f"guessed right: {location}" in await kenneth.types("ok")
    assert kenneth.find(r"^  \w+: 4 points\.$")
    assert (await people.watch(kenneth.room)).find("was Kenneth and guessed right")


async def test_locations_can_be_crossed_off_and_put_back(people):
    ann, *_ = await people.round_of("kenneth", *NAMES, settings=["shortlist 5"])
    listed = await ann.types("locations")
    await ann.types("cross 2")
    assert (await ann.types("locations")).split("; ") == [
        entry for entry in listed.split("; ") if not entry.startswith("2 ")
    ]
    await ann.types("cross 2")
    assert await ann.types("locations") == listed


async def test_typed_talk_stays_text(people):
    settings = ["questions typed", "suggestions on"]
    ann, bob, cy = await people.round_of("kenneth", *NAMES, settings=settings)
    assert "You could ask: " in await ann.types("suggest")
    for attack in ("\x1b[2J", "\u202eevil"):
        assert "control characters" in await ann.types(f"ask bob {attack}")
    question = "<img onerror=x> [bold]{alias}[/] %s?"
    assert "To ask, type: ask NAME TEXT" in await ann.types("Is it warm?")
    await ann.types(f"ask bob {question}")
    await bob.hears("Your turn to answer")
    assert "To answer, type: answer TEXT" in await bob.types("Only on Sundays")
    await bob.types("answer yes")
    await cy.hears("Bob answers: yes")
    assert f"Ann asks Bob: {question}\nBob answers: yes\nBob asks next." in await cy.types("look")
    with pytest.raises(Refusal, match="text-unsafe"):
        await people.play("\x1b[31mEve", room=ann.room)


async def test_a_yes_meant_for_a_question_is_never_a_vote(people):
    ann, bob, cy = await people.round_of("kenneth", *NAMES)
    await bob.types("accuse ann")
    await ann.types("accuse cy", "ok")
    await bob.hears("Your vote")
    assert await bob.types("yes") == "Cancelled."
    await bob.types("no")
    await cy.hears("Bob votes no")


async def test_a_vote_typed_as_its_ballot_closes_does_not_land_on_the_next(people, monkeypatch):
    monkeypatch.setattr(client, "REACTION_SECONDS", 3600)
    ann, bob, _ = await people.table("kenneth", *NAMES, at_keyboard=True)
    for number in (1, 2):
        await ann.types("start", "accuse cy", "ok")
        await bob.hears("Your vote", bob.lines.index((await bob.hears(f"Round {number}: .*"))[0]))
        if number == 1:
            await ann.types("call-off", "ok")
    assert "The game moved on before that arrived" in await bob.types("yes")
    assert "Yes so far: Ann.\n" in await bob.types("look")


async def test_the_host_moves_the_turn_on_and_stops_the_clock(people):
    ann, bob, _ = await people.round_of("kenneth", *NAMES)
    await ann.types("skip-turn", "pause")
    await bob.hears("Your turn to ask")
    await bob.hears("The clock is paused")
    assert "paused. Time left: " in await bob.types("clock")
    await ann.types("unpause")
    assert (await ann.types("clock")).startswith("Time left: ")


async def test_a_voters_time_is_still_told_during_a_pause(people):
    ann, bob, _ = await people.round_of("kenneth", *NAMES)
    await ann.types("pause", "accuse cy", "ok")
    await bob.hears("Your vote")
    assert "Time to decide: " in await bob.types("clock")


async def test_under_classic_rules_a_vote_takes_the_guess_from_everyone_and_says_why(people):
    table = ann, bob, _ = await people.round_of("kenneth", *NAMES, settings=["rules classic"])
    await ann.types("accuse cy", "ok")
    for person in table:
        await person.hears("Is Cy Kenneth")
        assert "nobody may guess during a vote" in await person.types("guess 1")
        assert "guess LOCATION" not in person.choices
    await bob.types("no")
    assert "guess LOCATION" in bob.choices
