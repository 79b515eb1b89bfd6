"""How a round ends, and who scores what."""

from gamenight.schemas.base import PlayerId, Term
from gamenight.server.games.kenneth.events import Ended
from gamenight.server.games.kenneth.state import Round, Voting

CATCHERS_POINTS = 2


def clock_ran_out(round: Round) -> Ended:
    return Ended("clock", _points(round, kenneths=2, others=0))


def indicted(round: Round, vote: Voting) -> Ended:
    accuser, suspect = vote.accuser, vote.suspect
    if suspect not in round.deal.kenneths:
        return Ended("framed", _points(round, kenneths=4, others=0), accuser, suspect)
    # A second Kenneth has passed as normal, and scores like the others.
    points = _points(round, kenneths=1, others=1) | {suspect: 0}
    catcher = _first_to_accuse(round, suspect) if round.settings.rules == "classic" else accuser
    if catcher not in round.left:
        points[catcher] = CATCHERS_POINTS
    return Ended("caught", points, accuser, suspect, concerned=_if_one_of_two(round, suspect))


def guessed(round: Round, guesser: PlayerId, guess: Term) -> Ended:
    concerned = _if_one_of_two(round, guesser)
    if guess == round.deal.location:
        points = _points(round, kenneths=2, others=0) | {guesser: 4}
        return Ended("guessed-right", points, guess=guess, concerned=concerned)
    points = _points(round, kenneths=0, others=1)
    return Ended("guessed-wrong", points, guess=guess, concerned=concerned)


def called_off(round: Round) -> Ended:
    return Ended("called-off", _points(round, kenneths=0, others=0))


def _first_to_accuse(round: Round, suspect: PlayerId) -> PlayerId:
    return next(each.accuser for each in round.accusations if each.suspect == suspect)


def _if_one_of_two(round: Round, kenneth: PlayerId) -> PlayerId | None:
    return kenneth if round.deal.second else None


def _points(round: Round, *, kenneths: int, others: int) -> dict[PlayerId, int]:
    """Points for everyone who was dealt in. Those who left get none."""
    stayed = {p: kenneths if p in round.deal.kenneths else others for p in round.players}
    return {player: stayed.get(player, 0) for player in round.deal.players}
