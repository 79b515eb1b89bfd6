"""How a round ends, and who scores what."""

from gamenight.schemas.base import PlayerId, Term
from gamenight.server.games.kenneth.events import Ended
from gamenight.server.games.kenneth.state import Round, Voting


def clock_ran_out(round: Round) -> Ended:
    return Ended("clock", _points(round, kenneth=2, others=0))


def indicted(round: Round, vote: Voting) -> Ended:
    if vote.suspect != round.deal.kenneth:
        return Ended("framed", _points(round, kenneth=4, others=0), vote.accuser, vote.suspect)
    points = _points(round, kenneth=0, others=1)
    catcher = _first_to_accuse_kenneth(round) if round.settings.rules == "classic" else vote.accuser
    if catcher not in round.left:
        points[catcher] = 2
    return Ended("caught", points, vote.accuser, vote.suspect)


def guessed(round: Round, guess: Term) -> Ended:
    if guess == round.deal.location:
        return Ended("guessed-right", _points(round, kenneth=4, others=0), guess=guess)
    return Ended("guessed-wrong", _points(round, kenneth=0, others=1), guess=guess)


def called_off(round: Round) -> Ended:
    return Ended("called-off", _points(round, kenneth=0, others=0))


def _first_to_accuse_kenneth(round: Round) -> PlayerId:
    return next(a.accuser for a in round.accusations if a.suspect == round.deal.kenneth)


def _points(round: Round, *, kenneth: int, others: int) -> dict[PlayerId, int]:
    """Points for everyone who was dealt in. Those who left get none."""
    stayed = {p: kenneth if p == round.deal.kenneth else others for p in round.players}
    return {player: stayed.get(player, 0) for player in round.deal.players}
