"""The settings under which Redis takes no moves, or can lose one that it has accepted."""

from redis.exceptions import ResponseError

from gamenight.server.store.redis.server import Server

SAFE = {
    "appendonly": ("yes", "a restart loses every move since the last snapshot"),
    "appendfsync": ("always", "a power cut can lose the latest moves"),
    "no-appendfsync-on-rewrite": ("no", "a power cut during a rewrite can lose the latest moves"),
    "maxmemory-policy": ("noeviction", "rooms can be deleted when memory runs short"),
}


async def warnings_about(server: Server) -> list[str]:
    name = f"Redis at {server.endpoint}"
    if await server.is_replica():
        return [f"{name} is a replica, so every move will be refused: put the primary in the URL."]
    replies = await server.run([("CONFIG", "GET", setting) for setting in SAFE])
    if any(isinstance(reply, ResponseError) for reply in replies):
        wanted = ", ".join(f"{setting} {value}" for setting, (value, _) in SAFE.items())
        return [f"{name} does not show its settings: make sure that it has {wanted}."]
    return [
        f"{name} has {setting} {reply[1].decode()}, so {risk}: set it to {safe}."
        for (setting, (safe, risk)), reply in zip(SAFE.items(), replies, strict=True)
        if reply and reply[1].decode() != safe
    ]
