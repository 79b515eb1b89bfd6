"""A real nginx on loopback."""

import socket
import subprocess
from contextlib import contextmanager

from tests.support.needs import need
from tests.support.server import free_port
from tests.support.waiting import wait_until

# Keeps nginx to one process, and to its folder.
CONFINED = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include site.conf;
}
"""
PASS_UPGRADE = """
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection upgrade;
"""
PASS_HOST = "proxy_set_header Host $http_host;"


@contextmanager
def nginx_with(site, port, folder):
    program = need("nginx", "/usr/sbin/nginx", install="install nginx")
    (folder := folder / f"nginx-{port}").mkdir()
    (folder / "nginx.conf").write_text(CONFINED)
    (folder / "site.conf").write_text(site)
    log = folder / "error.log"

    def is_listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", log])
    try:
        wait_until(is_listening)
        yield
    finally:
        process.kill()
        process.wait()


@contextmanager
def bare_nginx_before(server_port, folder, *directives):
    """The URL of an nginx that has only `proxy_pass` and these."""
    port = free_port()
    location = f"proxy_pass http://127.0.0.1:{server_port}; {' '.join(directives)}"
    site = f"server {{ listen 127.0.0.1:{port}; location / {{ {location} }} }}"
    with nginx_with(site, port, folder):
        yield f"http://127.0.0.1:{port}"
