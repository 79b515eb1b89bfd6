"""`gamenight odds`: what a Shut the Box position is worth, with no server."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from gamenight.cli.client_options import failing_in_a_sentence

if TYPE_CHECKING:
    from gamenight.schemas.shut_the_box import Levers, Odds, Option, Scoring

SIZES = (9, 10, 12)


@click.command()
@click.option("--levers", default=9, show_default=True, help="The box's size: 9, 10 or 12.")
@click.option("--open", "listed", metavar="1,2,9", help="The open levers.  [default: all]")
@click.option("--roll", type=int, help="The total just rolled. Lists the moves that it allows.")
@click.option("--beat", type=int, help="A score to get strictly below.")
@click.option(
    "--scoring",
    type=click.Choice(["sum", "digits"]),
    default="sum",
    show_default=True,
    help="Whether 1, 2 and 9 score 12 or 129.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with chances from 0 to 1.")
def odds(
    levers: int,
    listed: str | None,
    roll: int | None,
    beat: int | None,
    scoring: Scoring,
    as_json: bool,
) -> None:
    """Show the exact odds of a Shut the Box position.

    Each figure assumes the best play for its own aim.
    """
    from gamenight.clients.plain.console import StandardConsole
    from gamenight.server.games.shut_the_box.advice import Adviser
    from gamenight.server.games.shut_the_box.levers import closes

    open_levers = _open_levers(levers, listed)
    if beat is not None and beat < 0:
        raise click.ClickException(f"No score is negative, so --beat cannot be {beat}.")
    adviser = Adviser(scoring, beat)
    if roll is None:
        position, options = adviser.before_roll(open_levers), None
    else:
        _check_roll(open_levers, roll)
        position = adviser.after_roll(open_levers, roll)
        options = adviser.options(open_levers, closes(open_levers, roll))
    if as_json:
        parts = [_json(position, options)]
    else:
        heading = f"Open levers: {_listed(open_levers) or 'none'}"
        parts = [heading, _table(position, options or (), roll, beat)]
        if options == ():
            parts.append(f"No open levers add up to {roll}, so the turn is over.")
    with failing_in_a_sentence(None):
        StandardConsole().say("\n\n".join(parts))


def _open_levers(size: int, listed: str | None) -> Levers:
    if size not in SIZES:
        raise click.ClickException(f"A box has 9, 10 or 12 levers, not {size}.")
    box = range(1, size + 1)
    if listed is None:
        return tuple(box)
    try:
        levers = sorted(int(word) for word in listed.replace(",", " ").split())
    except ValueError:
        raise click.ClickException("--open takes lever numbers, as in --open 1,2,9.") from None
    for lever in levers:
        if lever not in box:
            raise click.ClickException(f"A box of {size} levers has no lever {lever}.")
        if levers.count(lever) > 1:
            raise click.ClickException(f"Lever {lever} is listed twice, and a box has only one.")
    return tuple(levers)


def _check_roll(open_levers: Levers, total: int) -> None:
    from gamenight.server.games.shut_the_box.levers import HIGHEST_TOTAL, rolls

    if not open_levers:
        raise click.ClickException("The box is already shut, so there is no roll to play.")
    if not 1 <= total <= HIGHEST_TOTAL:
        raise click.ClickException(f"The dice make a total from 1 to 12, not {total}.")
    if all(total < roll.dice for roll in rolls(open_levers)):
        raise click.ClickException(
            "A total of 1 takes one die, and both must be rolled while any lever from 7 up is open."
        )


def _json(position: Odds, options: Sequence[Option] | None) -> str:
    from msgspec.structs import asdict

    def figures(of: Odds) -> dict[str, object]:
        return {name: value for name, value in asdict(of).items() if value is not None}

    answer = figures(position)
    if options is not None:
        answer["moves"] = [
            {"close": _closed(option), **figures(option.odds), "best": option.best}
            for option in options
        ]
    return json.dumps(answer)


def _table(position: Odds, options: Sequence[Option], roll: int | None, beat: int | None) -> str:
    beat_heading = [] if beat is None else [f"Chance to beat {beat}"]
    rows = [
        ["", "Chance to shut", "Expected score", *beat_heading, ""],
        ["Before the roll" if roll is None else f"Rolled {roll}", *_cells(position), ""],
    ]
    for option in options:
        label = f"Close {_listed(_closed(option))}"
        rows.append([label, *_cells(option.odds), "best" if option.best else ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for label, *cells in rows
    )


def _cells(of: Odds) -> list[str]:
    beat = [] if of.beat_chance is None else [f"{of.beat_chance:.4%}"]
    return [f"{of.shut_chance:.4%}", f"{of.expected_score:.4f}", *beat]


def _closed(option: Option) -> Levers:
    from gamenight.schemas.shut_the_box import Close

    assert isinstance(option.move, Close)
    return option.move.levers


def _listed(levers: Levers) -> str:
    return ", ".join(map(str, levers))
