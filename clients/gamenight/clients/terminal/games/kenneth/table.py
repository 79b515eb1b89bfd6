"""Kenneth's table: the card, the clock, whose turn it is, the talk and the locations."""

from collections.abc import Collection, Sequence
from functools import partial
from math import ceil

from msgspec.structs import astuple
from textual.content import Content
from textual.geometry import Size
from textual.renderables.digits import Digits
from textual.style import Style

from gamenight.clients.games.kenneth import turn_at
from gamenight.clients.terminal.drawing import (
    BAD,
    BLANK,
    GOOD,
    QUIET,
    STRONG,
    URGENT,
    WARM,
    Block,
    beside,
    boxed,
    clickable,
    heading,
    row,
    text,
    width_of,
    wrap,
)
from gamenight.clients.terminal.games import Scene, minutes_and_seconds
from gamenight.clients.terminal.games.roster import with_roster
from gamenight.clients.terminal.grid import Grid
from gamenight.clients.terminal.talk import draw_latest
from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.kenneth import Card, Clock, KennethPlaying, KennethSetup
from gamenight.schemas.talk import TalkLine

_CLOCK_WIDTH = 15
_SHORTEST_LOCATION = 13
_TALK_LINES = 2
_MARKS = {
    "terminal.kenneth.mark.suspect": text("?", BAD),
    "terminal.kenneth.mark.agreed": text("✓", GOOD),
    "terminal.kenneth.mark.has-accused": text("!", QUIET),
}


def setup_of(scene: Scene) -> KennethSetup:
    assert isinstance(scene.setup, KennethSetup)
    return scene.setup


def talk_of(scene: Scene) -> Sequence[TalkLine]:
    """An export from before there was chat has only the table's own last exchanges."""
    if scene.talk or not isinstance(scene.table, KennethPlaying):
        return scene.talk
    name, lines = scene.words.name, []
    for asker, player, question, answer in map(astuple, scene.table.talk):
        lines.append(TalkLine(0, scene.now, asker, name(asker), question, "question", player))
        if answer is not None:
            lines.append(TalkLine(0, scene.now, player, name(player), answer, "answer"))
    return lines


def time_left(scene: Scene, clock: Clock) -> str:
    if clock.ends_at is None:
        return minutes_and_seconds(clock.left_ms or 0)
    return scene.countdown(clock.ends_at)


def suggestion(scene: Scene) -> Term | None:
    return scene.hand.suggestion if isinstance(scene.hand, Card) else None


def location_labels(scene: Scene, crossed: Collection[int]) -> list[Content]:
    names = map(scene.words.show, setup_of(scene).locations)
    return [
        text("✗", BAD) + text(name, f"{QUIET} strike") if place in crossed else text(f" {name}")
        for place, name in enumerate(names)
    ]


def draw_table(scene: Scene, size: Size, crossed: Collection[int], *, face_up: bool) -> Block:
    table = scene.table
    assert isinstance(table, KennethPlaying)

    def draw(size: Size) -> Block:
        card = _card(scene, size.width - _CLOCK_WIDTH - 1, face_up=face_up)
        block = beside(card, _clock(scene, table.clock), gap=1)
        block += [line for part in _situation(scene, table) for line in wrap(part, size.width)]
        talk = partial(draw_latest, talk_of(scene), scene.words)
        least = len(talk(Size(size.width, _TALK_LINES)))
        room = Size(size.width, size.height - len(block) - least)
        block += _locations(scene, crossed, room, spare=not least)
        return block + talk(Size(size.width, size.height - len(block)))

    note = partial(_note, scene, table)
    in_use = {_standing(table, player.id) for player in scene.players}
    legend = [
        row(mark, text(scene.words(standing), QUIET))
        for standing, mark in _MARKS.items()
        if standing in in_use
    ]
    return with_roster(
        scene,
        size,
        draw,
        scene.players,
        note,
        awaited=turn_at(table).player,
        left=table.left,
        legend=legend,
    )


def _card(scene: Scene, width: int, *, face_up: bool) -> Block:
    words, card = scene.words, scene.hand
    title = words("kenneth.card")
    if scene.revealed:
        places = [hand.location for hand in scene.revealed.values() if isinstance(hand, Card)]
        title, face = (
            words("kenneth.location"),
            text(words.show(next(filter(None, places), None)), URGENT),
        )
    elif not isinstance(card, Card):
        title, face = words("room.watching"), text(words("terminal.kenneth.no-card"), QUIET)
    elif not face_up:
        face = text(f" {words('terminal.kenneth.face-down')} ".center(width - 4, "░"), WARM)
    elif card.location is None:
        face = text(
            f"{words('kenneth.you-are-kenneth')} · {words('kenneth.find-the-location')}", URGENT
        )
    else:
        role = text(f"· {words.show(card.role)}") if card.role else BLANK
        face = row(text(words.show(card.location), URGENT), role)
    return [clickable(line, "c") for line in boxed(wrap(face, width - 4), width, text(title), WARM)]


def _clock(scene: Scene, clock: Clock) -> Block:
    segments = Digits(time_left(scene, clock)).render(Style(bold=True).rich_style)
    lines = "".join(getattr(segment, "text", "") for segment in segments).splitlines()
    if clock.ends_at is None:
        style = QUIET
    else:
        style = BAD if clock.ends_at - scene.now <= 60_000 else STRONG
    return [text(line.rjust(_CLOCK_WIDTH), style) for line in lines]


def _situation(scene: Scene, table: KennethPlaying) -> list[Content]:
    if scene.looking:
        return []
    words, awaited = scene.words, turn_at(table)
    player = awaited.player
    mine = player == scene.you
    parts = []
    if ballot := table.ballot:
        accused = words("notice.kenneth.accused", accuser=ballot.accuser, suspect=ballot.suspect)
        parts.append(row(text(accused), text(words("kenneth.ballot", suspect=ballot.suspect), BAD)))
        turn = "terminal.kenneth.your-vote" if mine else "kenneth.voting-now"
    elif table.last_call:
        turn = "terminal.kenneth.your-last-call" if mine else "notice.kenneth.last-call"
    elif table.answering:
        turn = "terminal.kenneth.your-answer" if mine else "kenneth.answering"
    else:
        turn = "terminal.kenneth.your-question" if mine else "notice.kenneth.turn-to-ask"
    parts.append(
        row(
            text(f" {words('kenneth.paused')} ", "reverse") if table.clock.paused else BLANK,
            text(words(turn, player=player), URGENT if mine else STRONG),
            text(scene.time_for(awaited), QUIET),
        )
    )
    if mine and not awaited.deadline and (idea := suggestion(scene)):
        parts.append(text(words("terminal.kenneth.idea", question=idea), "italic"))
    return parts


def _locations(scene: Scene, crossed: Collection[int], size: Size, *, spare: bool) -> Block:
    """Unless there are lines to `spare`, as few as hold the names whole. The rest are for talk."""
    if size.height < 3:
        return []
    labels = location_labels(scene, crossed)
    labels = [clickable(label, f"#location-{place}") for place, label in enumerate(labels)]
    whole = ceil(len(labels) / max(size.width // (width_of(labels) + 1), 1))
    rows = size.height - 1 if spare else min(size.height - 1, whole)
    grid = Grid.of(labels, Size(size.width, rows), _SHORTEST_LOCATION)
    untitled = Grid.of(labels, size, _SHORTEST_LOCATION)
    if grid.paged or (rows == size.height - 1 and untitled.columns < grid.columns):
        return untitled.draw(more="l")
    title = heading(text(scene.words("kenneth.deck-size", count=len(labels))), size.width)
    return [clickable(title, "l"), *grid.draw()]


def _standing(table: KennethPlaying, player: PlayerId) -> str | None:
    """The key of the player's mark and of its explanation, if they have one."""
    if table.ballot and player == table.ballot.suspect:
        return "terminal.kenneth.mark.suspect"
    if table.ballot and player in (table.ballot.accuser, *table.ballot.agreed):
        return "terminal.kenneth.mark.agreed"
    return "terminal.kenneth.mark.has-accused" if player in table.have_accused else None


def _note(scene: Scene, table: KennethPlaying, player: PlayerId) -> Content:
    mark = _MARKS[standing] if (standing := _standing(table, player)) else BLANK
    if not isinstance(card := scene.revealed.get(player), Card):
        return mark
    if card.location is None:
        return row(mark, text(setup_of(scene).settings.alias, BAD))
    return row(mark, text(scene.words.show(card.role), WARM))
