"""Which code a new room gets."""

from gamenight.schemas.codes import is_avoided
from gamenight.server.core import arrivals
from gamenight.server.core.tokens import room_codes
from tests.support.nodes import LocalNode, in_virtual_time

UNLUCKY = next(
    token for number in range(100_000) if "KKK" in next(room_codes(token := f"token-{number:020}"))
)


async def create(node):
    client = await node.connect()
    await client.enter("create", name="Sam", game="kenneth", token=UNLUCKY)
    return client.code


@in_virtual_time
async def test_a_new_room_passes_an_avoided_code_by_and_so_does_a_repeat():
    node = LocalNode()

    code = await create(node)

    assert not is_avoided(code)
    assert await create(LocalNode(node.disk)) == code
    assert [room for room, log in node.disk.logs.items() if log] == [code]


@in_virtual_time
async def test_a_repeated_create_finds_a_room_that_has_an_avoided_code_from_before(monkeypatch):
    node = LocalNode()
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(arrivals, "is_avoided", lambda code: False)
        code = await create(node)

    assert "KKK" in code
    assert await create(LocalNode(node.disk)) == code
