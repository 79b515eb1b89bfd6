"""Players and spectators: the real client session, tapping at random over a bad network."""

import asyncio

import msgspec
from msgspec.structs import replace

from gamenight.clients.session import Session
from gamenight.schemas import kenneth, room, shut_the_box
from gamenight.schemas.errors import Error, ErrorCode, Refusal
from gamenight.schemas.protocol import (
    PROTOCOL_VERSION,
    Act,
    Claim,
    Create,
    Join,
    ServerMessage,
    Watch,
)
from gamenight.server.runtime.socket_handler import SocketHandler
from gamenight.server.store.log import StoreUnavailable

decode = msgspec.json.Decoder(ServerMessage).decode

RARE = (
    room.Leave,
    room.Hide,
    room.SitOut,
    room.SetChat,
    room.Remove,
    room.GiveSeat,
    room.CallOff,
    room.Lock,
    kenneth.Guess,
)
IDLE = (room.Say, room.Rename)
EAGER = (room.Start, room.ApproveClaim, room.HaveLooked)
SEATLESS = (
    ErrorCode.CLAIM_REFUSED,
    ErrorCode.CLAIM_OPEN,
    ErrorCode.NOBODY_TO_CLAIM,
    ErrorCode.NO_SEAT,
    ErrorCode.ROOM_LOCKED,
    ErrorCode.NAME_TAKEN,
)


class Socket:
    """A guest's socket on one node. Messages keep their order, and a cut loses those in flight."""

    def __init__(self, guest, node):
        self.guest, self.node = guest, node
        self.handler = SocketHandler(node, self, None, max_spectators=10)
        self.outbox = asyncio.Queue()
        self.is_open = True
        node.services.spawn(self._serve())

    def send(self, data):
        if self.is_open:
            self.guest.hear(self, data)

    def hang_up(self):
        self.is_open = False
        self.outbox.put_nowait(None)

    def ask_to_redial(self):
        self.hang_up()

    async def _serve(self):
        weather = self.guest.weather
        while message := await self.outbox.get():
            await weather.lag()
            is_act = isinstance(message, Act)
            try:
                await (self.handler.act(message) if is_act else self.handler.enter(message))
            except StoreUnavailable:
                self.outbox.put_nowait(message)
            except Refusal as refusal:
                if refusal.retry_ms:
                    loop = asyncio.get_running_loop()
                    loop.call_later(refusal.retry_ms / 1000, self.outbox.put_nowait, message)
                self.send(msgspec.json.encode(refusal.as_error(message.id if is_act else None)))
        self.handler.end()


class Guest:
    def __init__(self, world, name, entrance):
        self.world, self.weather, self.name = world, world.weather, name
        self.session = Session(entrance)
        self.socket = None
        self.sent = []

    @classmethod
    def host(cls, world, game):
        return cls(world, "Host", Create(PROTOCOL_VERSION, world.new_token(), "Host", game))

    @classmethod
    def player(cls, world, name):
        return cls(world, name, Join(PROTOCOL_VERSION, world.new_token(), name, world.code))

    @classmethod
    def claimant(cls, world, device, name):
        return cls(world, device, Claim(PROTOCOL_VERSION, world.new_token(), name, world.code))

    @classmethod
    def spectator(cls, world):
        return cls(world, "TV", Watch(PROTOCOL_VERSION, world.code))

    @property
    def is_host(self):
        view = self.session.view
        return view is not None and view.you is not None and view.you == view.room.host

    async def live(self):
        while True:
            if self.socket is None or not self.socket.is_open:
                self.session.disconnected()
                self.socket = Socket(self, self.weather.random.choice(self.world.nodes))
                self._send_outstanding()
            elif self.weather.strikes(0.01):
                self.socket.hang_up()
            elif self.weather.stormy and self.session.entered:
                self._tap()
            await asyncio.sleep(self.weather.random.uniform(0, 0.5 if self.weather.stormy else 3))

    def hear(self, socket, data):
        message = decode(data)
        self.world.referee.inspect(self, socket, data, message)
        if self.weather.strikes(0.01):
            socket.hang_up()
            return
        had_entered = self.session.entered
        settled = self.session.receive(message)
        if settled and not settled.error:
            self.world.referee.acknowledged.add(settled.act.id)
        if self.session.entered and not had_entered:
            self._send_outstanding()
        if isinstance(message, Error) and message.code in SEATLESS:
            self.session = Session(Watch(PROTOCOL_VERSION, self.world.code))
            socket.hang_up()

    def _tap(self):
        view, random = self.session.view, self.weather.random
        moves = view.round.actions if view.round else ()
        offered = [
            *moves * 6,
            *view.controls,
            *[c for c in view.controls if isinstance(c, EAGER)] * 12,
        ]
        if not offered or len(self.session.unsettled) > 1:
            return
        command = room.ShareDevice(True) if self.weather.strikes(0.005) else random.choice(offered)
        chance = 0.04 if isinstance(command, RARE) else 0.3 if isinstance(command, IDLE) else 1
        if random.random() > chance:
            return
        if self.sent and self.weather.strikes(0.1):
            self.socket.outbox.put_nowait(random.choice(self.sent))  # A copy that was held up.
        act = Act(f"{self.name}-{len(self.sent)}", view.seq, _filled_in(command, random))
        self.sent.append(act)
        self.session.unsettled[act.id] = act
        for _ in range(2 if self.weather.strikes(0.15) else 1):
            self.socket.outbox.put_nowait(act)

    def _send_outstanding(self):
        for message in self.session.outstanding():
            self.socket.outbox.put_nowait(message)


def _filled_in(command, random):
    """Settings with short clocks, so that deadlines race with moves and with each other."""
    match command:
        case room.Configure(shut_the_box.BoxSettings() as settings):
            return room.Configure(replace(settings, stake=3, move_seconds=random.choice([0, 1])))
        case room.Configure(kenneth.KennethSettings() as settings):
            rules, has_cues = random.choice(["standard", "classic"]), random.random() < 0.5
            brief = replace(settings, minutes=1, vote_seconds=1)
            return room.Configure(replace(brief, rules=rules, cue_cards=has_cues))
        case room.Say():
            return room.Say("Hello")
        case room.Rename():
            return room.Rename(f"Name {random.randrange(100)}")
        case room.AddBot():
            return room.AddBot("casual")
        case _:
            return command
