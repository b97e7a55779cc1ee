"""Seeded play of Warmaster and Infinity: reports against the state, previews, and bots among adjustments."""

from collections import Counter

import pytest

from schiri_events.reasons import Ruled
from schiri_projections.history import History
from schiri_rules.kernel import forms
from schiri_rules.kernel.game import Game, RuleError
from schiri_rules.kernel.offers import Doubted, Draft, Refusal
from schiri_rules.registry import find_scenario
from tests.rules.rough_play import RoughPlay

WARMASTER, INFINITY = ("village", "hill", "river", "raid"), ("zombies", "data-heist", "bunkers")
EVERY = pytest.mark.parametrize("name", WARMASTER + INFINITY)
AMMO = {"em": "em-grenades", "adhesive": "adhesive-launcher"}
ENDINGS = ("wm.end-battle", "wm.general-slain")


def is_stuck(piece):
    wired = piece.profile.troop in ("remote", "tag", "heavy-infantry")
    return "glued" in piece.conditions or (wired and "disabled" in piece.conditions)


class Witness:
    """What the rule texts rule out, written without the rules' code. It remembers the accepted reports."""

    def __init__(self):
        self.orders, self.losses = [], {}

    def commander(self, table, offer, answer):
        return answer.get("commander") or next(iter(getattr(offer.fields[0], "options", ())), None)

    def objects_to_an_order(self, table, offer, answer):
        unit, by = table.pieces[offer.subject], self.commander(table, offer, answer)
        orders = [order[1:] for order in self.orders if order[0] == table.turn]
        own = [n for n, (_, other, _) in enumerate(orders) if other == unit.id]
        had = orders[own[-1]][2] + 1 if own else 0
        if "confused" in unit.conditions:
            return "confused"
        if answer.get("earlier", had) < had:
            return "orders forgotten"
        if answer.get("road") and not answer.get("earlier", had):
            return "road without a move"
        if own and orders[own[-1]][0] != by:
            return "another commander"
        if by in [order[0] for order in orders] and orders[-1][0] != by:
            return "back to a commander"
        if own and any(earlier == 0 for _, _, earlier in orders[own[-1] + 1 :]):
            return "back to a unit"
        return None

    def objects_to_a_model(self, table, offer, answer):
        kind, piece = offer.kind, table.pieces.get(offer.subject)
        awake = [p for p in table.pieces.values() if not p.removed and "unconscious" not in p.conditions]
        able = [p for p in awake if p.kind == "marker" or not is_stuck(p)]
        actors = answer.get("models", [answer["model"]] if ".do." in kind and "model" in answer else [])
        if kind == "zombies.moved":
            actors = [piece.conditions["follows"]]
        if kind == "zombies.reacts" or answer.get("state") == "left-the-table":
            actors = [piece.id]
        if any(is_stuck(table.pieces[name]) for name in actors):
            return "immobilised"
        if answer.get("state") == "recovered":
            skill = "engineer" if piece.profile.troop == "remote" else "doctor"
            helps = any(
                p.side == piece.side and (p.kind == "marker" or skill in p.profile.traits) for p in able
            )
            return "out of turn" if piece.side != table.active else None if helps else "no helper"
        if kind == "heist.jammed":
            armed = (p.kind == "marker" or AMMO[answer["ammo"]] in p.profile.weapons for p in able if p.side)
            return None if any(armed) else "no such weapon"
        if kind == "zombies.killed" and not any(p.side == answer["by"] for p in able):
            return "no attacker"
        if kind == "zombies.bitten" and not any(p.kind == "infected" for p in able):
            return "no biter"
        seen = ("model",) if kind == "heist.reacts" else ("model", "marker")
        if kind.endswith(".reacts") and not any(p.side == table.active and p.kind in seen for p in awake):
            return "nobody acts"
        return None

    def is_a_loss(self, offer, answer):
        return offer.kind == "wm.lose" or answer.get("state") in ("wounded", "unconscious")

    def objects(self, table, seat, offer, answer):
        if self.is_a_loss(offer, answer) and self.losses.get((table.turn, offer.subject), seat) != seat:
            return "on two phones"
        if offer.kind == "wm.roll-order":
            return self.objects_to_an_order(table, offer, answer)
        return self.objects_to_a_model(table, offer, answer)

    def note(self, table, seat, offer, answer):
        if self.is_a_loss(offer, answer):
            self.losses[table.turn, offer.subject] = seat
        if offer.kind == "wm.roll-order":
            earlier = answer.get("earlier", table.pieces[offer.subject].conditions.get("orders", 0))
            self.orders.append((table.turn, self.commander(table, offer, answer), offer.subject, earlier))


def filled_in(random, offer):
    answer = {}
    for field in (field for field in offer.fields if not field.optional or random.random() < 0.4):
        match field:
            case forms.YesNo():
                answer[field.name] = random.random() < 0.5
            case forms.Number():
                answer[field.name] = random.randint(field.least, min(field.most, field.least + 2))
            case forms.Choice():
                answer[field.name] = random.choice(field.options[:3])
            case forms.Choices():
                answer[field.name] = random.sample(field.options, max(1, field.least))
    return answer


def pick(random, offers):
    """Each kind is as likely as any other, and the calculator comes often."""
    kinds = sorted({offer.kind for offer in offers})
    kind = random.choice(kinds + [kind for kind in kinds if kind == "wm.roll-order"] * 12)
    return random.choice(
        [offer for offer in offers if offer.kind == kind][: 4 if kind == "wm.roll-order" else None]
    )


def send(game, seat, offer, answer):
    before = game.history.seq
    game.act(seat, offer.id, answer, f"t{before}")
    events = map(game.history.event, range(before + 1, game.history.seq + 1))
    return any(isinstance(event, Ruled) and event.rule == "kernel.insisted" for event in events)


def report_at_random(name, seed):
    """Yields the witness's objection to each report that it rules out."""
    play, witness = RoughPlay(find_scenario(name), seed, "table", 2, style="first"), Witness()
    game, random = play.game, play.random
    for _ in range(130):
        table = game.history.table
        if game.ended:
            return
        if not table.round or table.awaiting:
            play.simulation.step()
            continue
        if random.random() < 0.15:
            piece = random.choice([piece.id for piece in table.pieces.values() if piece.kind != "terminal"])
            condition = "confused" if name in WARMASTER else "glued"
            change = {"kind": "condition", "piece": piece, "condition": condition}
            play.send("kernel.adjust", {"change": change, "reason": "A special rule"})
            continue
        seat = random.choice((1, 2))
        offers = [o for o in game.menu(seat).offers if not o.kind.startswith("kernel.")]
        offers = [o for o in offers if o.kind not in (*ENDINGS, "inf.describe")]
        offers = [o for o in offers if not o.kind.endswith("end-turn") or random.random() < 0.4]
        if not offers:
            continue
        offer = pick(random, offers)
        listed = [*offer.suggestions, *(doubt.answer for doubt in offer.doubts)]
        answer = filled_in(random, offer) if offer.fields else random.choice(listed)
        before = table.copy()
        objection = witness.objects(before, seat, offer, answer)
        try:
            assert not send(game, seat, offer, answer)
        except Doubted as doubt:
            assert objection or doubt.rule == "kernel.reported-twice", (offer.kind, answer, doubt)
            if objection:
                yield objection
            try:
                assert send(game, seat, offer, answer | {"insist": True})
            except RuleError:
                raise
            except Refusal:
                continue
        except RuleError:
            raise
        except Refusal:
            continue
        else:
            assert objection is None, (offer.kind, offer.subject, answer)
        witness.note(before, seat, offer, answer)


@pytest.mark.parametrize(
    ("names", "met"),
    [
        (
            WARMASTER,
            {"confused", "orders forgotten", "road without a move", "another commander", "on two phones"},
        ),
        (INFINITY, {"immobilised", "out of turn", "no helper", "on two phones"}),
    ],
    ids=["warmaster", "infinity"],
)
def test_no_report_that_the_state_rules_out_is_accepted_unless_a_player_insists(names, met):
    found = Counter(why for name in names for seed in range(3) for why in report_at_random(name, seed))
    assert met <= found.keys(), found


@EVERY
def test_at_the_table_a_brief_menu_holds_only_the_end_of_the_turn(name):
    simulation = RoughPlay(find_scenario(name), 1, "table", 2, style="first").simulation
    game = simulation.game
    while not game.history.table.round or game.history.table.awaiting:
        simulation.step()
    seat = game.awaited()[0].seat
    (end,) = game.menu(seat, brief=True).offers
    assert end.kind.endswith(".end-turn") and game.menu(seat).offers[0] == end
    assert not game.menu(seat).offers[1].aside


@pytest.mark.parametrize("name", ["raid", "zombies"])
def test_whatever_a_preview_answers_is_accepted(name):
    play, tried = RoughPlay(find_scenario(name), 2, "screen", 2, style="objective"), Counter()
    random = play.random
    while not play.game.ended and play.simulation.actions < 140:
        play.simulation.step()
        game = play.game
        seats = [awaited.seat for awaited in game.awaited()] if game.history.table.round else []
        offers = [(seat, offer) for seat in seats for offer in game.menu(seat).offers if offer.previews]
        if not offers:
            continue
        random.shuffle(offers)
        seat, offer = min(offers, key=lambda pair: tried[pair[1].kind])
        spot = random.choice(game.history.table.on_board()).pose.point
        for draft in Draft(), Draft(filled_in(random, offer)), Draft(target=spot):
            if tried[offer.kind] < 6 and (answer := game.preview(seat, offer.id, draft).answer) is not None:
                tried[offer.kind] += 1
                copy = Game(History(game.history.lines))
                copy.recover()
                copy.act(seat, offer.id, answer, "previewed")
    assert {"wm.evade-enemy" if name == "raid" else "inf.do.shoot"} <= tried.keys(), tried


def any_change(play):
    table, random = play.game.history.table_for(None), play.random
    pieces = [piece for piece in table.pieces.values() if not piece.removed]
    busy = [piece for piece in pieces if piece.conditions.keys() & {"acting", "may-move", "follows"}]
    piece = random.choice(
        random.choice([pieces, busy or pieces, [p for p in pieces if not p.side] or pieces])
    )
    place = [random.randrange(table.width), random.randrange(table.depth), 0]
    condition = random.choice(play.game.scenario.game.conditions)
    change = random.choice(
        [
            {"kind": "casualties", "models": piece.models},
            {"kind": "casualties", "models": random.choice([-1, 1])},
            {"kind": "casualties", "wounds": random.choice([-1, 1])},
            {"kind": "condition", "condition": condition, "present": random.random() < 0.8},
            {"kind": "position", "pose": place},
        ]
    )
    return change | {"piece": piece.id}


def play_among_adjustments(name, mode, seed):
    play = RoughPlay(find_scenario(name), seed, mode, 2, style="objective")
    while not play.game.ended and play.simulation.actions < 90:
        play.simulation.step()
        if play.game.history.ledger.started and not play.game.ended and play.random.random() < 0.3:
            play.send("kernel.adjust", {"change": any_change(play), "reason": "A special rule"})
    return play


@EVERY
@pytest.mark.parametrize("mode", ["screen", "table"])
def test_bots_play_on_after_any_adjustment(name, mode):
    play = play_among_adjustments(name, mode, 1)
    assert play.game.ended or play.game.awaited()


@pytest.mark.parametrize("name", INFINITY)
def test_a_bot_whose_acting_model_is_removed_finishes_the_order(name):
    play = RoughPlay(find_scenario(name), 1, "screen", 2, style="objective")

    def acting():
        return [piece.id for piece in play.game.history.table.on_board() if "acting" in piece.conditions]

    while not acting() or play.game.history.table.awaiting:
        play.simulation.step()
    (model,) = acting()
    play.send(
        "kernel.adjust", {"change": {"kind": "casualties", "piece": model, "models": 1}, "reason": "A mine"}
    )
    assert play.game.history.table.pieces[model].removed
    play.simulation.step()
    assert "order" not in play.game.history.table.notes
