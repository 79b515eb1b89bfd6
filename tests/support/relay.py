"""A TCP relay on loopback that can lose what passes through it."""

import asyncio


class Relay:
    """While `losing` is set, the server's replies vanish. Use it in an `async with` block."""

    def __init__(self, server_port):
        self.server_port = server_port
        """Changing it leaves the open connections as they are, as a change in DNS does."""
        self._writers = []
        self.losing = False

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def _serve(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
        self._writers += [to_client, to_server]
        await asyncio.gather(
            self._copy(from_client, to_server, lossy=False),
            self._copy(from_server, to_client, lossy=True),
            return_exceptions=True,
        )

    async def _copy(self, reader, writer, lossy):
        while data := await reader.read(65536):
            if not (lossy and self.losing):
                writer.write(data)
        writer.close()

    async def __aexit__(self, *_):
        self._listener.close()
        for writer in self._writers:
            writer.close()
        await asyncio.sleep(0)
