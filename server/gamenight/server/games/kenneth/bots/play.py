"""What a bot does, and when.

Every pause is drawn before the bot looks at its card, and depends only on what the table is waiting
for. A bot accuses or guesses in its own turn, so that it does not cut into a person's. Only the end
of the clock is an exception.
"""

from random import Random

from gamenight.schemas.base import Command, PlayerId
from gamenight.schemas.kenneth import (
    Accuse,
    AnswerCue,
    AskCue,
    CueCardAnswered,
    Guess,
    KennethPlaying,
    Pass,
    Vote,
    VoteOpened,
)
from gamenight.server.core.game import BotView, Plan
from gamenight.server.games.kenneth.bots.mind import Mind

PAUSE_MS = 3000
"""Time to read a question or an answer. Up to half as much again is added by chance."""
VOTE_PAUSE_MS = 4000
"""Longer, since a person who is Kenneth may want to guess before the vote is over."""
LAST_MOMENT_MS = 12_000
STALLING_MS = 45_000
"""A person who takes this long over a turn, as the clock runs out, is taken to be stalling."""
LEAST_QUESTIONS = 3
DIVERSION_CHANCE = 0.1
BETTER_THAN_EVEN = 0.55
"""How sure it must be when there will be no other chance."""


def plan(view: BotView, random: Random) -> Plan | None:
    table, stretch = view.round.table, 1 + random.random() / 2
    assert isinstance(table, KennethPlaying)
    if table.ballot:
        if table.ballot.waiting[0] != view.you:
            return None
        limit = (table.ballot.deadline - view.at) // 2
        return Plan(
            _vote(Mind(view), table.ballot.suspect), min(int(VOTE_PAUSE_MS * stretch), limit)
        )
    pause = int(PAUSE_MS * stretch)
    if table.last_call:
        if table.last_call.player != view.you:
            return None
        limit = (table.last_call.deadline - view.at) // 2
        return Plan(_accusation(view, Mind(view), BETTER_THAN_EVEN) or Pass(), min(pause, limit))
    if table.clock.ends_at is None:
        return None
    until_last_moment = table.clock.ends_at - LAST_MOMENT_MS - view.at
    if table.turn == view.you and table.answering:
        return Plan(AnswerCue(Mind(view).answer(random)), pause)
    if table.turn == view.you:
        mind = Mind(view)
        question = _question(view, mind, random)  # Drawn first, so that no secret can sway it.
        bold = _bold_move(view, mind, is_last_chance=until_last_moment <= pause)
        return Plan(bold or _diversion(view, mind, random) or question, pause)
    # A person may take for ever, but a bot will move soon, and then all plans are made again.
    waits_for_bot = any(player.bot and player.id == table.turn for player in view.round.players)
    if waits_for_bot and until_last_moment > 0:
        return None
    bold = _bold_move(view, Mind(view), is_last_chance=True)
    if until_last_moment >= STALLING_MS and Accuse(table.turn) in view.round.actions:
        bold = bold or Accuse(table.turn)
    return Plan(bold, max(until_last_moment, 0) + pause) if bold else None


def _bold_move(view: BotView, mind: Mind, *, is_last_chance: bool) -> Command | None:
    temper, (place, sureness) = mind.temper, mind.place
    to_guess = min(temper.to_guess, BETTER_THAN_EVEN) if is_last_chance else temper.to_guess
    has_heard_enough = is_last_chance or len(mind.table.cues) >= LEAST_QUESTIONS
    if not mind.location and has_heard_enough and sureness >= to_guess:
        return Guess(place)
    return _accusation(view, mind, temper.to_agree if is_last_chance else temper.to_accuse)


def _accusation(view: BotView, mind: Mind, needed: float) -> Accuse | None:
    suspect = max(mind.suspicion, key=mind.suspicion.__getitem__)
    if mind.holds_against(suspect) < needed:
        return None
    is_allowed = Accuse(suspect) in view.round.actions
    return Accuse(suspect) if is_allowed and not _was_just_cleared(view, suspect) else None


def _diversion(view: BotView, mind: Mind, random: Random) -> Accuse | None:
    """A Kenneth who has slipped may point at someone else. So accusing does not clear a bot."""
    if mind.location or not mind.odd_answers_of(view.you) or random.random() > DIVERSION_CHANCE:
        return None
    heard = [player for player in mind.suspicion if player in mind.evidence.testimonies]
    accusation = Accuse(max(heard, key=mind.suspicion.__getitem__, default=view.you))
    return accusation if accusation in view.round.actions else None


def _was_just_cleared(view: BotView, suspect: PlayerId) -> bool:
    """A vote that has failed would fail again, until the suspect has said something new."""
    for notice in reversed(view.told):
        if isinstance(notice, CueCardAnswered) and notice.player == suspect:
            return False
        if isinstance(notice, VoteOpened) and notice.suspect == suspect:
            return True
    return False


def _question(view: BotView, mind: Mind, random: Random) -> AskCue:
    """Any card will do. One that was picked to suit the place would hint at it."""
    card = random.choice(mind.table.offer)
    offered = (action for action in view.round.actions if isinstance(action, AskCue))
    player = mind.whom_to_ask(list(dict.fromkeys(action.player for action in offered)), random)
    return AskCue(player, card)


def _vote(mind: Mind, suspect: PlayerId) -> Vote:
    """Whoever sits on their turn until the clock is out would win by that, if they are Kenneth."""
    left_ms = mind.table.clock.left_ms or 0
    if mind.table.turn == suspect and 0 < left_ms <= LAST_MOMENT_MS:
        return Vote(agree=True)
    return Vote(agree=mind.holds_against(suspect) >= mind.temper.to_agree)
