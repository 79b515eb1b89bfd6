"""Where a Redis URL leads: after a failover, to a replica, and through TLS."""

import asyncio
from contextlib import suppress

import pytest

from gamenight.server.store.log import Append, StoreUnavailable
from gamenight.server.store.pubsub import Subscribed
from tests.support.certificates import self_signed
from tests.support.logs import entries_of, write
from tests.support.redis import RedisProcess, replica_of, replicated
from tests.support.relay import Relay
from tests.support.server import free_port
from tests.support.waiting import eventually


async def test_behind_one_name_writers_and_listeners_both_follow_a_failover(tmp_path, connect):
    async def keep_listening():
        while True:
            with suppress(StoreUnavailable):
                await pubsub.listen(heard.append)

    with replicated(tmp_path) as (old, new):
        async with Relay(old.port) as name:
            url = f"redis://127.0.0.1:{name.port}"
            writer, onlooker = await connect(url), await connect(url, timeout=1)
            pubsub, heard = onlooker.pubsub(), []
            pubsub.subscribe("BCDFG")
            listening = asyncio.create_task(keep_listening())
            await eventually(lambda: heard)
            head = await write(await connect(url, wait_replicas=1), "BCDFG", b"one")
            await asyncio.gather(*(writer.last("BCDFG") for _ in range(8)))  # Fills its pool.

            new.client.replicaof("NO", "ONE")
            old.client.replicaof("127.0.0.1", new.port)
            name.server_port = new.port

            with pytest.raises(StoreUnavailable, match="read only replica"):
                await write(writer, "BCDFG", b"two", after=head)
            await eventually(lambda: heard.count(Subscribed("BCDFG")) >= 2)
            await asyncio.gather(*(writer.check() for _ in range(8)))
            await write(writer, "BCDFG", b"two", after=head)
            await eventually(lambda: Append("BCDFG", head, b"two") in heard)
            assert await entries_of(onlooker, "BCDFG") == [b"one", b"two"]
            listening.cancel()
            await asyncio.wait([listening])


async def test_a_url_that_names_a_replica_gets_a_warning(own_redis, tmp_path, connect):
    with replica_of(own_redis, tmp_path) as replica:
        (warning,) = await (await connect(replica.url)).warnings()
    assert "is a replica" in warning


def tls_flags(folder, name):
    port, (certificate, key) = free_port(), self_signed(folder, name)
    flags = ["--tls-port", str(port), "--tls-auth-clients", "no", "--tls-key-file", key]
    flags += ["--tls-cert-file", certificate, "--tls-ca-cert-file", certificate]
    return port, certificate, flags


async def test_tls_needs_a_trusted_certificate_for_the_name(tmp_path, connect):
    port, certificate, flags = tls_flags(tmp_path, "DNS:localhost")
    trust = f"?ssl_ca_certs={certificate}"
    with RedisProcess(tmp_path, *flags):
        await write(await connect(f"valkeys://localhost:{port}{trust}"), "BCDFG", b"one")
        with pytest.raises(StoreUnavailable, match=r"certificate verify failed.*ssl_ca_certs"):
            await connect(f"rediss://localhost:{port}")
        with pytest.raises(StoreUnavailable, match=r"another name.*ssl_check_hostname=false"):
            await connect(f"rediss://127.0.0.1:{port}{trust}")
        await connect(f"rediss://127.0.0.1:{port}{trust}&ssl_check_hostname=false")


async def test_a_cluster_member_named_by_its_address_may_show_the_urls_name(tmp_path, connect):
    port, certificate, flags = tls_flags(tmp_path, "DNS:localhost")
    flags += ["--cluster-enabled", "yes", "--cluster-port", str(free_port())]
    flags += ["--tls-cluster", "yes", "--cluster-announce-ip", "127.0.0.1"]
    with RedisProcess(tmp_path, *flags) as member:
        member.cluster("ADDSLOTSRANGE", 0, 16383)
        store = await connect(f"rediss+cluster://localhost:{port}?ssl_ca_certs={certificate}")

        assert [server.endpoint.host for server in (await store._topology.layout()).primaries] == [
            "127.0.0.1"
        ]
        assert await store.warnings() == []
