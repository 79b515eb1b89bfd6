import asyncio

from aiohttp import WSCloseCode, WSMsgType

from gamenight.server.web.outbox import Outbox


class Wire:
    def __init__(self, unsent=0, is_closed=False):
        self.written, self.unsent, self.is_closed = [], unsent, is_closed
        self.write = self.written.append

    def is_closing(self):
        return self.is_closed

    def get_write_buffer_size(self):
        return self.unsent

    def abort(self):
        self.is_closed = True


async def test_each_turns_frames_are_written_in_order_once_it_has_ended():
    outbox, wire = Outbox(backlog_bytes=10), Wire()
    for turn in ([b"a", b"b"], [b"c"]):
        wire.written.clear()
        for frame in turn:
            outbox.add(wire, frame)
        assert wire.written == []
        await asyncio.sleep(0)
        assert wire.written == turn


async def test_a_wire_that_is_closed_or_far_behind_is_passed_over_and_no_other():
    outbox = Outbox(backlog_bytes=10)
    wires = closed, behind, at_the_limit = Wire(is_closed=True), Wire(unsent=11), Wire(unsent=10)
    for wire in wires:
        outbox.add(wire, b"a")
    await asyncio.sleep(0)
    assert (closed.written, behind.written, at_the_limit.written) == ([], [], [b"a"])
    assert behind.is_closed


async def test_what_was_sent_just_before_a_close_arrives_before_it(site):
    [host] = await site.table()
    [viewer] = site.node.rooms[host.code].audience.players
    viewer.socket.send(b'"last words"')
    await viewer.socket.close(code=WSCloseCode.GOING_AWAY)
    last_two = [await host.socket.receive() for _ in range(2)]
    assert [(message.type, message.data) for message in last_two] == [
        (WSMsgType.TEXT, '"last words"'),
        (WSMsgType.CLOSE, WSCloseCode.GOING_AWAY),
    ]
