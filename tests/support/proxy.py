"""A loopback TCP proxy that misbehaves on request. It runs in its own thread."""

import selectors
import socket
import threading
import time
from contextlib import suppress

from tests.support.waiting import POLL_SECONDS


class Proxy:
    """Forwards to `port` inside a `with` block, and closes sockets idle for `idle_seconds`."""

    def __init__(self, port, idle_seconds=None):
        self._target = ("127.0.0.1", port)
        self._idle_seconds = idle_seconds
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.connections = 0
        """How many it has accepted."""
        self.dropped_bytes = 0
        self._dropping = set()
        self._links = []
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def drop(self, *, requests=True, replies=True):
        """Swallow traffic from now on, and close nothing."""
        self._dropping = {side for side, on in [("client", requests), ("server", replies)] if on}

    def restore(self):
        """Forward again. A direction that has lost bytes stays dead, as it would in TCP."""
        self._dropping = set()

    def cut(self):
        """Close every connection."""
        with self._lock:
            for link in list(self._links):
                self._close(link)

    def _run(self):
        while not self._stopped.is_set():
            ready = self._selector.select(POLL_SECONDS)
            with self._lock:
                for key, _ in ready:
                    if key.fileobj is self._listener:
                        self._accept()
                    elif key.data[0] in self._links:
                        self._forward(*key.data)
                if self._idle_seconds is not None:
                    oldest = time.monotonic() - self._idle_seconds
                    for link in [link for link in self._links if link.used_at < oldest]:
                        self._close(link)

    def _accept(self):
        client, _ = self._listener.accept()
        self.connections += 1
        try:
            link = _Link(client, socket.create_connection(self._target))
        except OSError:
            client.close()
            return
        self._links.append(link)
        for side, end in link.ends.items():
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._selector.register(end, selectors.EVENT_READ, (link, side))

    def _forward(self, link, side):
        with suppress(OSError):
            if data := link.ends[side].recv(1 << 16):
                link.used_at = time.monotonic()
                if side in self._dropping | link.dead:
                    link.dead.add(side)
                    self.dropped_bytes += len(data)
                else:
                    link.ends["server" if side == "client" else "client"].sendall(data)
                return
        self._close(link)

    def _close(self, link):
        self._links.remove(link)
        for end in link.ends.values():
            self._selector.unregister(end)
            end.close()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._thread.join()
        self.cut()
        self._selector.close()
        self._listener.close()


class _Link:
    def __init__(self, client, server):
        self.ends = {"client": client, "server": server}
        self.dead = set()
        self.used_at = time.monotonic()
