"""What a proxy can do to a websocket's handshake, and what the log then says."""

from aiohttp import WSCloseCode, WSMsgType

from gamenight.server.web import sparse_log

AS_NGINX_SENDS_IT = {
    "Sec-WebSocket-Key": "a2V5IG9mIDE2IGJ5dGVzLg==",
    "Origin": "https://games.example",
    "Host": "127.0.0.1:8080",
}


async def test_the_log_names_both_causes_and_their_cures_but_seldom(site, caplog, monkeypatch):
    for _ in range(3):
        assert (await site.get("/ws", headers=AS_NGINX_SENDS_IT))[0] == 403

    upgrade, host = caplog.messages
    assert "proxy_set_header Upgrade" in upgrade
    assert all(word in host for word in ("games.example", "127.0.0.1:8080", "--public-url"))
    monkeypatch.setattr(sparse_log, "QUIET_SECONDS", 0)
    await site.get("/ws", headers=AS_NGINX_SENDS_IT)
    assert len(caplog.messages) == 4


async def test_a_mere_visit_is_told_to_upgrade_and_is_not_logged(site, caplog):
    status, error = await site.get("/ws")

    assert (status, error["code"], caplog.messages) == (426, "malformed", [])


async def test_a_strangers_origin_stays_short_text_in_the_log(site, caplog):
    await site.get("/ws", headers={"Origin": "http://\u202e" + "x" * 5000})

    assert "\u202e" not in caplog.text
    assert len(caplog.messages[0]) < 500


async def test_a_text_frame_that_is_not_utf_8_closes_the_socket(site):
    client = await site.connect()
    await client.send('{"type": "ping", "unread": "å"}')
    assert (await client.receive())["type"] == "pong"

    await client.socket.send_frame(b'{"type": "ping", "unread": "\xff"}', WSMsgType.TEXT)

    assert (await client.socket.receive())[:2] == (WSMsgType.CLOSE, WSCloseCode.INVALID_TEXT)
