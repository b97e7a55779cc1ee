from client.generate_types import TARGET, generate


def test_the_clients_message_types_are_those_of_the_server() -> None:
    assert TARGET.read_text("utf-8") == generate(), "Run client/generate_types.py."
