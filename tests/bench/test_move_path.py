from bench.move_path import functions_of_a_roll


async def test_a_move_is_traced_from_the_socket_by_the_rules_to_the_store(tmp_path):
    functions = await functions_of_a_roll(tmp_path)
    files = [function.file for function in functions]
    stops = ["web/gateway.py", "games/shut_the_box/rules.py", "store/sqlite.py", "web/websocket.py"]
    places = [files.index(f"server/{stop}") for stop in stops]
    assert places == sorted(places)
    assert not any(function.name.endswith(">") for function in functions)
