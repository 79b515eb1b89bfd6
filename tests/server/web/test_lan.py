import pytest

from gamenight.server.web.lan import is_on_container_network, rank_addresses, reachable_hosts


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


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ([".dockerenv", "sys/class/net/eth0"], True),
        (["run/.containerenv", "sys/class/net/tap0"], True),
        ([".dockerenv", "sys/class/net/wlan0/device"], False),
        (["sys/class/net/eth0"], False),
    ],
)
def test_a_container_has_a_network_of_its_own_unless_it_sees_hardware(tmp_path, paths, expected):
    for path in paths:
        (tmp_path / path).mkdir(parents=True)

    assert is_on_container_network(tmp_path) == expected
