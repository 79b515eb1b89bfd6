"""Kenneth's bots play each other through the real rules: `python -m bench.kenneth_match`."""

import json
import statistics
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import click
from msgspec.structs import replace

from gamenight.schemas.base import BotLevel, Command, Notice, PlayerId
from gamenight.schemas.kenneth import AnswerCue, KennethSettings, Outcome
from gamenight.schemas.protocol import RoundView
from gamenight.schemas.room import Player, Start
from gamenight.server.core.game import BotView, Context, Plan, TimeUp
from gamenight.server.games.kenneth import fold, rules, views
from gamenight.server.games.kenneth.bots.knowledge import Knowledge, read_knowledge
from gamenight.server.games.kenneth.bots.play import plan
from gamenight.server.games.kenneth.state import KennethState, Revealed, Round

STRANGERS_TABLE = Path(__file__).with_name("strangers-answers.txt")
ROUNDS_TO_A_JOB = 250
KENNETH_WINS: set[Outcome] = {"clock", "framed", "guessed-right"}


@dataclass(frozen=True)
class Lineup:
    kenneth: BotLevel = "expert"
    others: BotLevel = "expert"
    kenneth_is_random: bool = False
    has_stranger: bool = False


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    questions: int
    stranger_framed: bool


EXPERTS = Lineup()


def _share(test: Callable[[Result], bool]) -> Callable[[list[Result]], float]:
    return lambda results: sum(map(test, results)) / len(results)


_kenneth_wins = _share(lambda result: result.outcome in KENNETH_WINS)
FIGURES: dict[str, tuple[Lineup, Callable[[list[Result]], float]]] = {
    "kenneth_wins": (EXPERTS, _kenneth_wins),
    "framed": (EXPERTS, _share(lambda result: result.outcome == "framed")),
    "caught": (EXPERTS, _share(lambda result: result.outcome == "caught")),
    "questions": (EXPERTS, lambda results: statistics.median(r.questions for r in results)),
    "casual_kenneth_wins": (Lineup(kenneth="casual"), _kenneth_wins),
    "kenneth_wins_against_casual": (Lineup(others="casual"), _kenneth_wins),
    "random_kenneth_wins": (Lineup(kenneth_is_random=True), _kenneth_wins),
    "stranger_framed": (Lineup(has_stranger=True), _share(lambda result: result.stranger_framed)),
}


class Match:
    """One table, in virtual time. After each move every bot plans, and the soonest plan is made."""

    def __init__(self, lineup: Lineup, settings: KennethSettings, seats: int, seed: int) -> None:
        self._lineup, self._random = lineup, Random(seed)
        self._players = tuple(Player(n, f"Bot {n}", "expert") for n in range(1, seats + 1))
        self._state, self._now = KennethState(settings), 0
        self._told: tuple[Notice, ...] = ()

    def play_round(self) -> Result:
        self._told = ()
        self._act(None, Start())
        assert isinstance(self._state.round, Round)
        deal, setup = self._state.round.deal, views.setup(self._state)
        stranger = self._random.choice([p for p in deal.players if p not in deal.kenneths])
        person = stranger if self._lineup.has_stranger else None
        players = tuple(replace(p, bot=None) if p.id == person else p for p in self._players)
        while isinstance(self._state.round, Round):
            seen = RoundView(1, players, setup, views.table(self._state))
            plans = {p: each for p in deal.players if (each := self._plan(p, seen, deal.kenneths))}
            bot = min(plans, key=lambda player: plans[player].delay_ms)
            deadline = rules.deadline(self._state)
            self._now += plans[bot].delay_ms
            if deadline and deadline.at <= self._now:
                self._act(None, TimeUp())
            else:
                self._act(bot, self._as_lined_up(bot, plans[bot].command, stranger))
        revealed = self._state.round
        assert isinstance(revealed, Revealed)
        ended = revealed.ended
        return Result(ended.outcome, len(revealed.cues), ended.suspect == stranger)

    def _plan(self, bot: PlayerId, seen: RoundView, kenneths: tuple[PlayerId, ...]) -> Plan | None:
        level = self._lineup.kenneth if bot in kenneths else self._lineup.others
        hand, actions = views.hand(self._state, bot), views.actions(self._state, bot, False)
        own = replace(seen, hand=hand, actions=actions)
        return plan(BotView(bot, level, own, self._told, self._now), self._random)

    def _as_lined_up(self, bot: PlayerId, command: Command, stranger: PlayerId) -> Command:
        """The stranger draws from their own table as it stands, so they give odd answers too."""
        round, lineup = self._state.round, self._lineup
        assert isinstance(round, Round)
        if not isinstance(command, AnswerCue):
            return command
        if lineup.kenneth_is_random and bot in round.deal.kenneths:
            return AnswerCue(self._random.randrange(3))
        if lineup.has_stranger and bot == stranger:
            question = self._state.cue_cards[round.cues[-1].card].question.text
            odds = _strangers_knowledge()[question][round.deal.location.text.lower()]
            return AnswerCue(self._random.choices(range(3), odds)[0])
        return command

    def _act(self, actor: PlayerId | None, command: Command) -> None:
        context = Context(actor, False, self._players, self._now, self._random)
        for event in rules.decide(self._state, command, context):
            self._state = fold.evolve(self._state, event, self._now)
            self._told += views.notices(self._state, event)


@cache
def _strangers_knowledge() -> Knowledge:
    return read_knowledge(STRANGERS_TABLE.read_text("utf-8"))


def _play(
    lineup: Lineup, settings: KennethSettings, seats: int, seed: int, rounds: int
) -> list[Result]:
    match = Match(lineup, settings, seats, seed)
    return [match.play_round() for _ in range(rounds)]


def figures(rounds: int, seed: int, seats: int, kenneths: int) -> dict[str, float]:
    """Each job has a seed of its own, so the figures do not depend on the number of cores."""
    settings = replace(KennethSettings(cue_cards=True), kenneths=kenneths)
    results: dict[Lineup, list[Result]] = {lineup: [] for lineup, _ in FIGURES.values()}
    jobs = list(product(results, range(0, rounds, ROUNDS_TO_A_JOB)))
    with ProcessPoolExecutor() as pool:
        played = [
            pool.submit(
                _play,
                lineup,
                settings,
                seats,
                seed * rounds + done,
                min(ROUNDS_TO_A_JOB, rounds - done),
            )
            for lineup, done in jobs
        ]
    for (lineup, _), job in zip(jobs, played, strict=True):
        results[lineup] += job.result()
    return {key: measure(results[lineup]) for key, (lineup, measure) in FIGURES.items()}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the figures for a script.")
@click.option("--rounds", type=click.IntRange(min=1), default=2000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--players", type=click.IntRange(3, 20), default=4, show_default=True)
@click.option("--kenneths", type=click.IntRange(1, 2), default=1, show_default=True)
def main(as_json: bool, rounds: int, seed: int, players: int, kenneths: int) -> None:
    """Play seeded rounds of Kenneth for each lineup of bots, on the standard deck."""
    if players < (needed := rules.PLAYERS_TO_START[kenneths]):
        raise click.UsageError(f"{kenneths} Kenneths need {needed} players.")
    found = figures(rounds, seed, players, kenneths)
    click.echo(
        json.dumps(found) if as_json else "\n".join(f"{k:28} {v:g}" for k, v in found.items())
    )


if __name__ == "__main__":
    main()
