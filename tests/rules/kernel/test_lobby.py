import pytest

from schiri_events.values import INCH
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Refusal
from schiri_rules.registry import find_scenario
from tests.rules.kernel.toy import TOY

DEAR = {"game": "toy", "name": "Dear", "units": [{"name": "Guard", "points": 101, "models": 5}]}


def test_an_army_over_the_limit_needs_everyones_consent_anew(evening):
    game = evening(players=2, begin=False)
    game.do(1, "kernel.army")
    game.do(1, "kernel.ready")
    game.do(2, "kernel.army", army=DEAR)
    game.do(2, "kernel.ready")
    assert game.awaited() == [1]
    assert [hint.args for hint in game.offer(1, "kernel.ready").hints] == [{"side": "B"}]
    game.do(1, "kernel.ready")
    assert game.table.pieces["B1"].profile.name == "Guard"


def test_a_changed_house_rule_is_shown_to_all_before_they_are_ready(evening):
    game = evening(players=2, begin=False)
    game.do(1, "kernel.army")
    game.do(1, "kernel.ready")
    game.do(2, "kernel.settings", settings={"needed": 9})
    assert (game.kinds(1), game.table.settings["needed"]) == ({"kernel.ready"}, 9)


@pytest.mark.parametrize(
    ("kind", "answer", "phrase"),
    [
        ("kernel.settings", {"settings": {"needed": 14}}, "kernel.bad-setting"),
        ("kernel.settings", {"settings": {"needed": True}}, "kernel.bad-setting"),
        ("kernel.settings", {"settings": {"luck": 1}}, "kernel.no-such-setting"),
        ("kernel.army", {"army": DEAR | {"game": "chess"}}, "kernel.army.other-game"),
        ("kernel.army", {"army": DEAR | {"units": []}}, "kernel.army.size"),
        ("kernel.army", {"army": DEAR | {"units": [{"name": "Host", "models": 201}]}}, "kernel.army.entry"),
        ("kernel.army", {"army": {"game": "toy"}}, "kernel.malformed.shape"),
        ("kernel.layout", {"layout": {"width": 10, "depth": 10}}, "kernel.layout.size"),
    ],
)
def test_bad_input_in_the_lobby_names_its_cause(evening, kind, answer, phrase):
    game = evening(begin=False)
    lines = game.history.seq
    with pytest.raises(Refusal) as raised:
        game.do(1, kind, **answer)
    assert (raised.value.text.key, game.history.seq) == (phrase, lines)


def test_seats_fill_in_order_and_a_bot_takes_an_empty_one():
    game = Game.create(TOY, "game", bytes(32), 2)
    with pytest.raises(Refusal, match=r"seats\.name"):
        game.take_seat(" \n ")
    assert game.take_seat("  <b>Ö</b>\n ") == 1
    game.act(1, "kernel.add-bot", {}, "bot")
    assert [(p.name, p.bot) for p in game.history.ledger.players] == [("<b>Ö</b>", False), ("Bot 2", True)]
    with pytest.raises(Refusal, match=r"seats\.full"):
        game.take_seat("Late")


def test_an_objection_goes_when_only_the_tables_size_changes():
    game = Game.create(find_scenario("bunkers"), "game", bytes(32), 2)
    game.take_seat("Red")

    def send(kind, **answer):
        offer = next(offer for offer in game.menu(1).offers if offer.kind == kind)
        game.act(1, offer.id, answer or offer.suggestions[0], f"a{game.history.seq}")
        return [hint.key for offer in game.menu(1).offers for hint in offer.hints]

    send("kernel.army")
    send("kernel.layout", layout={"width": 48 * INCH, "depth": 30 * INCH, "terrain": []})
    assert send("kernel.settings", settings={"zone-depth": 15 * INCH}) == ["inf.objection.shallow"]
    assert send("kernel.layout", layout={"width": 48 * INCH, "depth": 48 * INCH, "terrain": []}) == []
