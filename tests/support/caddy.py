"""A real Caddy on loopback, with the project's Caddyfile and a throwaway local CA."""

import os
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import need
from tests.support.server import free_port
from tests.support.waiting import wait_until

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"

# Keeps Caddy to its folder and to loopback: no admin endpoint, no ACME, no trusted root installed.
CONFINED = """
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    http_port {http_port}
    storage file_system "{folder}"
"""


@contextmanager
def caddy_before(nodes, port, folder, caddyfile=None):
    """Serves https://127.0.0.1:PORT, and gives the TLS context that trusts it."""
    program = need("caddy", install="install Caddy 2.6 or later")
    folder.mkdir()
    config, log = folder / "Caddyfile", folder / "caddy.log"
    confined = CONFINED.format(http_port=free_port(), folder=folder)
    # Caddy takes one block of global options, so these go into the file's own.
    before, options = (caddyfile or CADDYFILE.read_text()).split("\n{\n")
    config.write_text(f"{before}\n{{{confined}{options}")
    environment = {
        "PATH": os.environ["PATH"],
        **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder)),
        "DOMAIN": f"127.0.0.1:{port}",
        "UPSTREAMS": "to " + " ".join(f"127.0.0.1:{node.port}" for node in nodes),
    }

    def trusting_context():
        assert process.poll() is None, log.read_text()
        try:
            context = ssl.create_default_context(cafile=folder / "pki/authorities/local/root.crt")
            with socket.create_connection(("127.0.0.1", port)) as plain:
                context.wrap_socket(plain, server_hostname="127.0.0.1").close()
        except OSError:
            return None
        return context

    with log.open("wb") as output:
        command = [program, "run", "--config", config]
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        yield wait_until(trusting_context)
    finally:
        process.kill()
        process.wait()
