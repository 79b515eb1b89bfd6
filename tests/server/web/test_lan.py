import pytest

from gamenight.server.web.lan import rank_addresses, reachable_hosts


def test_the_home_network_comes_before_containers_and_vpns():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.96.1"),
        ("en5", "169.254.3.4"),
        ("eth0", "10.0.0.5"),
        ("wlan0", "192.168.1.20"),
    ]

    assert rank_addresses(interfaces) == ["192.168.1.20", "10.0.0.5", "192.168.96.1", "172.17.0.1"]


@pytest.mark.parametrize(
    ("bound", "hosts"),
    [("127.0.0.1", []), ("localhost", []), ("::1", []), ("2001:db8::1", ["[2001:db8::1]"])],
)
def test_a_server_on_one_address_offers_just_that_one(bound, hosts):
    assert reachable_hosts(bound) == hosts
