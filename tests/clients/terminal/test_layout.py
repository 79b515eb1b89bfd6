"""What is drawn fits, stays straight, and shows players' text as text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.cells import cell_len
from textual.geometry import Size

from gamenight.clients.api import Api
from gamenight.clients.languages import MESSAGES, languages
from gamenight.clients.launch import Launch
from gamenight.clients.terminal import drawing, replaying
from gamenight.clients.terminal.grid import Grid
from gamenight.clients.words import Words, catalogue
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import Accuse, UseDeck
from gamenight.schemas.room import CallOff, ChooseGame, Configure, Player, Start
from gamenight.schemas.shut_the_box import BoxSettings
from tests.support.evening import table_at
from tests.support.terminal import moves, seated, using

ODD_NAMES = ["Žofie", "李", "نور", "Bob 🐺", "[bold]x[/]", "[@click=app.quit]"]
CROWD = [*ODD_NAMES, *(f"Guest {letter}" for letter in "ABCDEFGHIJKLM")]
PLACES = [f"Place [{number}]" for number in range(40)]


def column_of(name, user):
    return max(cell_len(line[: line.rindex(name)]) for line in user.lines[1:21] if name in line)


async def test_twenty_players_and_forty_locations_fit_and_follow_a_resize(shared_server):
    async with (
        table_at([shared_server.url], "kenneth", CROWD) as table,
        seated(shared_server.url, room=table.code) as user,
    ):
        await user.sees(*CROWD, "20 Tess")
        await table.order(UseDeck(tuple(map(Location, PLACES))))
        await table.order(Start())
        await user.sees(*CROWD, *PLACES, "q Quit")
        assert len({column_of(name, user) for name in CROWD}) == 1
        await moves(table.players[-1], Accuse(2))
        await user.sees(*CROWD, *PLACES, "y Vote yes", "q Quit")

        for size in [(120, 40), (60, 18), (40, 12)]:
            await user.pilot.resize_terminal(*size)
            await user.sees("y Vote yes", "q Quit")
            assert (cell_len(user.lines[0]), len(user.lines)) == size
        await user.pilot.resize_terminal(30, 8)
        await user.sees("Make the window bigger")
        await user.pilot.resize_terminal(80, 24)

        await table.order(CallOff())
        await user.sees("was called off", *CROWD)
        await user.pilot.resize_terminal(80, 26)
        await user.sees("Waiting for Žofie")
        await user.pilot.resize_terminal(80, 24)
        await table.order(ChooseGame("shut-the-box"))
        await table.order(Configure(BoxSettings(levers=12)))
        await table.order(Start())
        await user.sees(*CROWD, "10  11  12", "q Quit")
        scores = [line.rstrip() for line in user.lines[1:21]]
        assert {(cell_len(line), line[-1]) for line in scores} == {(79, "·")}
        await table.order(CallOff())
        await user.sees("called off", *CROWD, "Tess you")


async def test_a_hostile_export_changes_nothing_but_its_own_words(shared_server):
    async with table_at([shared_server.url], "kenneth") as table:
        await table.order(Start())
        await table.order(CallOff())
        [replay] = await Api(shared_server.url).replays(table.code)
    names = ["\x1b[2J\x1b]0;x\x07", "\u202eevil\n", "[red]<img onerror=x>"]
    hostile = replace(replay, room="\x9b2J", players=tuple(map(Player, (1, 2, 3), names)))
    async with using(replaying(Launch(), [hostile], 1)) as user:
        user.press("end")
        await user.sees("�[2J�]0;x�", "�evil�", "[red]<img onerror=x>", "Room �2J")
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", user.screen)
        assert {cell_len(line) for line in user.lines} == {80}


@given(st.text(max_size=60), st.integers(5, 40))
def test_any_text_fits_its_box_exactly(string, width):
    line = drawing.text(string)
    box = drawing.boxed(drawing.wrap(line, width - 4), width, title=line)
    assert {each.cell_length for each in box} == {width}
    assert not any(span.style for span in line.spans)


@given(st.integers(1, 120), st.integers(10, 80), st.integers(2, 20), st.data())
def test_a_grid_always_shows_the_item_in_focus(count, width, height, data):
    focus = data.draw(st.integers(0, count - 1))
    items = [drawing.text(f"<{number}>") for number in range(count)]
    drawn = Grid.of(items, Size(width, height)).draw(focus)
    assert any(f"<{focus}>" in line.plain for line in drawn)
    assert len(drawn) <= height
    assert drawing.width_of(drawn) <= width


def test_a_right_to_left_name_is_fenced_off_from_the_next_column():
    assert drawing.text("نور").plain == "نور\N{LEFT-TO-RIGHT MARK}"
    assert drawing.text("نور").cell_length == 3


def test_every_word_of_the_catalogue_is_used_and_every_word_used_is_there():
    source = "".join(
        path.read_text(encoding="utf-8") for path in (MESSAGES.parent / "terminal").rglob("*.py")
    )
    keys = [key for key in catalogue("en") if key.startswith(("terminal.", "error.terminal."))]
    put_together = r"terminal\.(key\.|pick\.|deck\.(leave-out|put-in)$)"
    named = {key.removeprefix("error.") for key in keys if not re.match(put_together, key)}
    assert set(re.findall(r"""["'](terminal\.[\w.-]+)["']""", source)) == named


@pytest.mark.parametrize("language", languages())
def test_the_lines_that_never_wrap_fit_80_columns_in_every_language(language):
    for key in ("terminal.box.luck-and-skill", "terminal.deck.how", "room.next-round"):
        assert cell_len(Words(language)(key)) <= 78, key
