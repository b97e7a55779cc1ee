from schiri_events.record_file import read_record
from schiri_rules.kernel.audit import audit
from tests.server.client import call
from tests.server.embedded import EmbeddedServer

FINISHED, PRACTICE = "/api/examples/finished", "/api/examples/practice"


def test_the_finished_game_needs_no_key_is_stored_once_and_verifies(tmp_path):
    with EmbeddedServer(tmp_path, create_key="club") as server:
        example = call(server, "POST", FINISHED).json()
    with EmbeddedServer(tmp_path, create_key="club") as server:
        assert call(server, "POST", FINISHED).json() == example
        listed = call(server, "GET", "/api/operator/games", server.operator_key).json()["games"]
        assert [game["game"] for game in listed] == [example["game"]]
        path, token = f"/api/games/{example['game']}", example["token"]
        view, record = (call(server, "GET", f"{path}/{part}", token) for part in ("view", "record"))
        assert call(server, "POST", f"{path}/revoke", token, json={"kind": "spectator"}).status_code == 403

    [motion] = view.json()["motions"]
    assert (motion["outcome"]["carried"], motion["outcome"]["method"]) == (True, "vote")
    assert view.json()["result"]["rule"] == "hunt.victory"
    assert audit(read_record(record.content)).ok
    with EmbeddedServer(tmp_path / "another") as other:
        assert call(other, "POST", "/api/import", content=record.content).json()["error"] == "exists"


def test_a_practice_game_begins_at_the_guests_turn_with_legal_armies(server):
    assert call(server, "POST", PRACTICE, json={"name": " "}).status_code == 400
    example = call(server, "POST", PRACTICE, json={"name": "Kim"}).json()
    view = call(server, "GET", f"/api/games/{example['game']}/view", example["token"]).json()
    assert [(player["name"], player.get("bot", False)) for player in view["players"]] == [
        ("Kim", False),
        ("Bot 2", True),
        ("Bot 3", True),
    ]
    assert (view["round"], view["active"]) == (1, "A")
    assert not any(army.get("objections") for army in view["announced"].values())
