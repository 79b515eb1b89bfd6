"""What the device remembers."""

from gamenight.clients.api import Api
from gamenight.clients.decks.editing import MOST_REMEMBERED, Editing
from gamenight.clients.decks.files import DeckFiles
from gamenight.clients.state import state_dir
from gamenight.clients.words import Words
from gamenight.schemas.decks import Deck, DeckReading, Location

WORDS = Words("en")


def deck(*names):
    return tuple(map(Location, names))


STANDARD = deck("Bank", "Zoo")


def editing_in(room, room_deck=STANDARD):
    editing = Editing(Api(""), room, DeckFiles(), WORDS)
    editing.offered = (Deck("Standard", STANDARD),)
    editing.draft.follow(room_deck)
    return editing


def use(editing, locations, *, alone=True):
    editing.draft.add(DeckReading(locations), WORDS, alone=alone)
    editing.note_use(editing.draft.locations)


def offered_elsewhere():
    return {kept.locations for kept in editing_in("ZZZZZ").remembered()}


def test_a_correction_replaces_the_remembered_deck_and_another_deck_joins_it():
    editing = editing_in("BCDFG")
    use(editing, deck("Attic", "Shed"))
    use(editing, deck("Roof"), alone=False)
    use(editing, deck("Moon", "Mars"))
    use(editing, STANDARD)
    assert offered_elsewhere() == {deck("Attic", "Shed", "Roof"), deck("Moon", "Mars")}


def test_a_rooms_own_deck_is_remembered_when_it_is_replaced():
    use(editing_in("BCDFG", deck("Attic", "Shed")), STANDARD)
    assert offered_elsewhere() == {deck("Attic", "Shed")}


def test_only_so_many_decks_are_remembered():
    for number in range(MOST_REMEMBERED + 1):
        use(editing_in("BCDFG"), deck(f"Attic {number}", "Shed"))
    assert len(offered_elsewhere()) == MOST_REMEMBERED
    assert deck("Attic 0", "Shed") not in offered_elsewhere()


def test_an_unused_draft_is_offered_in_other_rooms_until_it_is_forgotten():
    editing = editing_in("BCDFG")
    editing.draft.add(DeckReading(deck("Attic")), WORDS, alone=True)
    editing.keep()
    [unfinished] = editing_in("ZZZZZ").remembered()
    assert (unfinished.locations, unfinished.unfinished_in) == (deck("Attic"), "BCDFG")
    editing_in("ZZZZZ").forget(unfinished)
    assert editing_in("BCDFG").draft.locations == STANDARD


def test_damaged_files_read_as_nothing():
    (state_dir() / "decks").mkdir(parents=True)
    for name in ("used.json", "draft-BCDFG.json"):
        (state_dir() / "decks" / name).write_text('{"rows": 5')
    assert editing_in("BCDFG").draft.locations == STANDARD
    assert offered_elsewhere() == set()
