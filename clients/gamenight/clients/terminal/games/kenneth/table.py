"""Kenneth's table: the card, the clock, the turn, the talk, the evidence and the locations."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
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
from gamenight.clients.terminal.games.kenneth.evidence import draw_evidence, evidence_in
from gamenight.clients.terminal.games.roster import with_roster
from gamenight.clients.terminal.grid import Grid
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.talk import draw_latest
from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.kenneth import AnswerCue, AskCue, Card, Clock, KennethPlaying, KennethSetup
from gamenight.schemas.talk import TalkLine

_CLOCK_WIDTH = 15
_SHORTEST_LOCATION = 13
_TALK_LINES = 2
_MARKS = {
    "terminal.kenneth.mark.suspect": text("?", BAD),
    "terminal.kenneth.mark.agreed": text("✓", GOOD),
    "terminal.kenneth.mark.refused": text("−", BAD),
    "terminal.kenneth.mark.has-accused": text("!", QUIET),
    "terminal.kenneth.mark.crossed-out": text("✗", BAD),
}


@dataclass(frozen=True)
class CrossedOut:
    """The viewer's private notes. Locations go by their place in the round's list."""

    locations: set[int] = field(default_factory=set)
    players: set[PlayerId] = field(default_factory=set)


def setup_of(scene: Scene) -> KennethSetup:
    assert isinstance(scene.setup, KennethSetup)
    return scene.setup


def talk_of(scene: Scene) -> Sequence[TalkLine]:
    """An export from before there was chat has only the table's own last exchanges."""
    if scene.talk or not isinstance(scene.table, KennethPlaying):
        return scene.talk
    if setup_of(scene).settings.cue_cards:
        return ()  # The table's talk then only repeats a card, for clients that have none.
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
    return [crossable(name, is_crossed=place in crossed) for place, name in enumerate(names)]


def crossable(name: str, *, is_crossed: bool) -> Content:
    return text("✗", BAD) + text(name, f"{QUIET} strike") if is_crossed else text(f" {name}")


def draw_table(scene: Scene, size: Size, crossed: CrossedOut, *, face_up: bool) -> Block:
    table = scene.table
    assert isinstance(table, KennethPlaying)

    def draw(size: Size) -> Block:
        card = _card(scene, size.width - _CLOCK_WIDTH - 1, face_up=face_up)
        block = beside(card, _clock(scene, table.clock), gap=1)
        block += [line for part in _situation(scene, table) for line in wrap(part, size.width)]
        talk = partial(draw_latest, talk_of(scene), scene.words)
        least = len(talk(Size(size.width, _TALK_LINES)))
        room = Size(size.width, size.height - len(block) - least)
        if setup_of(scene).settings.cue_cards:
            block += _evidence(scene, crossed.locations, room)
        else:
            block += _locations(scene, crossed.locations, room, spare=not least)
        return block + talk(Size(size.width, size.height - len(block)))

    note = partial(_note, scene, table, crossed)
    in_use = {each for player in scene.players for each in _standings(table, crossed, player.id)}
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
        crossed_out=crossed.players,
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
    if setup_of(scene).settings.kenneths == 2:
        title = f"{title} · {words('kenneth.two')}"
    lines = boxed(wrap(face, width - 4), width, text(title), WARM)
    return [clickable(line, Letter.CARD) for line in lines]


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
        if ballot.refused:
            parts.append(text(words("client.kenneth.one-no", player=ballot.refused)))
        turn = "terminal.kenneth.your-vote" if mine else "kenneth.voting-now"
    elif table.last_call:
        turn = "terminal.kenneth.your-last-call" if mine else "notice.kenneth.last-call"
    elif table.answering:
        turn = "terminal.kenneth.your-answer" if mine else "kenneth.answering"
    else:
        turn = "terminal.kenneth.your-question" if mine else "notice.kenneth.turn-to-ask"
    paused = text(f" {words('kenneth.paused')} ", "reverse") if table.clock.paused else BLANK
    if any(isinstance(offered, AskCue | AnswerCue) for offered in scene.offered):
        return [paused] if paused else []  # The cards to pick from say whose turn it is.
    whose = text(words(turn, player=player), URGENT if mine else STRONG)
    parts.append(row(paused, whose, text(scene.time_for(awaited), QUIET)))
    if mine and not awaited.deadline and (idea := suggestion(scene)):
        parts.append(text(words("terminal.kenneth.idea", question=idea), "italic"))
    return parts


def _evidence(scene: Scene, crossed: Collection[int], size: Size) -> Block:
    """The locations stay under it for as long as there is room for them all."""
    heard = evidence_in(scene)
    if scene.offers(AnswerCue):
        heard.pop()  # It is shown with its answers.
    block = draw_evidence(heard, scene.words, size)
    rest = Size(size.width, size.height - len(block))
    grid = Grid.of(location_labels(scene, crossed), rest, _SHORTEST_LOCATION)
    return block if block and grid.paged else block + _locations(scene, crossed, rest, spare=True)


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


def _standings(table: KennethPlaying, crossed: CrossedOut, player: PlayerId) -> list[str]:
    """The keys of the player's marks, and of their explanations."""
    own = "terminal.kenneth.mark.crossed-out" if player in crossed.players else None
    return [standing for standing in (own, _standing(table, player)) if standing]


def _standing(table: KennethPlaying, player: PlayerId) -> str | None:
    if table.ballot and player == table.ballot.suspect:
        return "terminal.kenneth.mark.suspect"
    if table.ballot and player in (table.ballot.accuser, *table.ballot.agreed):
        return "terminal.kenneth.mark.agreed"
    if table.ballot and player in table.ballot.refused:
        return "terminal.kenneth.mark.refused"
    return "terminal.kenneth.mark.has-accused" if player in table.have_accused else None


def _note(scene: Scene, table: KennethPlaying, crossed: CrossedOut, player: PlayerId) -> Content:
    mark = row(*(_MARKS[standing] for standing in _standings(table, crossed, player)))
    if not isinstance(card := scene.revealed.get(player), Card):
        return mark
    if card.location is None:
        return row(mark, text(setup_of(scene).settings.alias, BAD))
    return row(mark, text(scene.words.show(card.role), WARM))
