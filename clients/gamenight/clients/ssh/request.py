"""What a guest asks for after the door's address. It is only ever read, and never run."""

import shlex
from typing import Literal

import click
from msgspec import Struct

from gamenight.clients.launch import Launch
from gamenight.clients.links import parse_room
from gamenight.clients.ssh.refusals import DoorError
from gamenight.schemas.errors import Refusal
from gamenight.schemas.games import GAME_IDS

LONGEST_COMMAND = 1000


class Request(Struct, frozen=True):
    """It has no place for a path or an address. Of an invite link, only the code is kept."""

    verb: Literal["play", "watch", "replay"] = "play"
    room: str | None = None
    plain: bool = False
    language: str | None = None
    name: str | None = None
    game: str | None = None
    new: bool = False
    claim: bool = False
    round: int | None = None

    def launch_at(self, url: str) -> Launch:
        return Launch(
            url=url,
            room=self.room,
            game=self.game,
            name=self.name,
            language=self.language,
            new=self.new,
            claim=self.claim,
        )


_GRAMMAR = click.Command(
    "ssh",
    add_help_option=False,
    params=[
        click.Argument(["words"], nargs=-1),
        *(click.Option([flag], is_flag=True) for flag in ("--plain", "--new", "--claim")),
        *(click.Option([flag]) for flag in ("--language", "--name")),
        click.Option(["--game"], type=click.Choice(GAME_IDS)),
        click.Option(["--round"], type=click.IntRange(1, 999_999_999)),
    ],
)


def read_request(command: str) -> Request:
    if len(command) > LONGEST_COMMAND:
        raise Refusal(DoorError.ONLY_THE_GAME)
    try:
        options = _GRAMMAR.make_context("ssh", shlex.split(command)).params
        match options.pop("words"):
            case () | ("play",):
                request = Request(**options)
            case ("play" | "watch" | "replay" as verb, room):
                request = Request(verb, parse_room(room)[1], **options)
            case (room,):
                request = Request("play", parse_room(room)[1], **options)
            case _:
                raise Refusal(DoorError.ONLY_THE_GAME)
    except (click.UsageError, ValueError, Refusal):
        raise Refusal(DoorError.ONLY_THE_GAME) from None
    if request.claim and not (request.room and request.name):
        raise Refusal(DoorError.ONLY_THE_GAME)
    return request
