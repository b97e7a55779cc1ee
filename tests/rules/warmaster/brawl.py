"""Random play that seeks contact, on crowded tables and under random readings, checked after every action."""

import dataclasses
from itertools import combinations
from random import Random

from msgspec.structs import replace

from schiri_events.values import FULL_TURN, Pose, Terrain
from schiri_rules.bots.player import open_offers
from schiri_rules.bots.simulation import Simulation
from schiri_rules.geometry.measure import inside_box
from schiri_rules.geometry.sliding import meet
from schiri_rules.kernel import forms
from schiri_rules.kernel.offers import Draft
from schiri_rules.kernel.rulebook import Decision
from schiri_rules.warmaster.board.board import board_of, in_contact
from schiri_rules.warmaster.board.terrain import Kind

DEEP = -15
"""Further into each other than any rounding explains."""


def random_readings(scenario, random):
    own = (*scenario.game.settings, *scenario.settings)
    flags = [setting for setting in own if isinstance(setting.default, bool)]
    return {setting.id: setting.default ^ (random.random() < 0.25) for setting in flags}


def clutter(random, count):
    kinds = [kind.value for kind in Kind if kind is not Kind.RIVER]
    for number in range(count):
        pose = Pose(random.randrange(18000), random.randrange(2500, 7500), random.randrange(FULL_TURN))
        size = random.randrange(100, 1800), random.randrange(100, 1200)
        yield Terrain(f"t{100 + number}", random.choice(kinds), pose, *size, random.random() < 0.3, 200)


def faults(table):
    board = board_of(table)
    for body in board.bodies:
        if len(body.stands) != table.pieces[body.id].models:
            yield f"{body.id} has the wrong number of stands"
        if not inside_box(body.shape, DEEP, DEEP, table.width - DEEP, table.depth - DEEP):
            yield f"{body.id} is off the table"
        if any(meet(a, b, DEEP) for a, b in combinations(body.parts, 2)):
            yield f"{body.id} overlaps itself"
    for one, other in combinations(board.bodies, 2):
        touching = in_contact(one, other)
        if touching and any(meet(a, b, DEEP) for a in one.parts for b in other.parts):
            yield f"{one.id} overlaps {other.id}"
        if one.side != other.side and touching != (other.id in table.pieces[one.id].engaged):
            yield f"the contact of {one.id} and {other.id} is not what is recorded"


class Brawl(Simulation):
    """Sends only suggestions and the answers of previews, so any refusal is a fault."""

    def _dragged(self, seat, offer):
        random, table = self.random, self.game.history.table
        answer = {}
        for field in offer.fields:
            if isinstance(field, forms.Choice) and random.random() < 0.5:
                answer[field.name] = random.choice(field.options)
            elif isinstance(field, forms.Choices):
                answer[field.name] = random.sample(
                    field.options, random.randint(0, min(3, len(field.options)))
                )
        own, found = table.pieces[offer.subject], None
        others = [piece.pose for piece in table.on_board() if piece.side != own.side] or [Pose(0, 0)]
        start = own.pose or Pose(random.randrange(table.width), random.randrange(table.depth))
        for _ in range(random.randint(1, 2)):
            stand = random.randrange(len(own.stands)) if own.stands and random.random() < 0.1 else None
            nearest = sorted(others, key=lambda pose: abs(pose.x - start.x) + abs(pose.y - start.y))
            near = start if stand is not None else random.choice(nearest[:3])
            target = near.x + random.randint(-300, 300), near.y + random.randint(-300, 300)
            facing = random.randrange(FULL_TURN) if random.random() < 0.15 else None
            found = (
                self.game.preview(seat, offer.id, Draft(found or answer, target, facing, stand)).answer
                or found
            )
        return found

    def _decide(self, seat):
        offers, random = open_offers(self.game, seat), self.random
        if not self.game.history.ledger.started:
            return super()._decide(seat)
        offer = random.choice(
            [offer for offer in offers if "character" not in offer.kind or random.random() < 0.1] or offers
        )
        draggable = offer.previews and any(isinstance(field, forms.Route) for field in offer.fields)
        answer = self._dragged(seat, offer) if draggable and random.random() < 0.85 else None
        if offer.previews and answer is None:
            self.game.preview(seat, offer.id, Draft(offer.suggestions[0]))
        return Decision(offer, random.choice(offer.suggestions) if answer is None else answer)

    def step(self):
        super().step()
        history = self.game.history
        # A question may come between the moves of two units that go together.
        if not history.table.awaiting:
            assert list(faults(history.table)) == [], f"seed {self.seed}, line {history.seq}"


def brawl(scenario, seed):
    random = Random(seed)
    layout = replace(scenario.layout, terrain=(*scenario.layout.terrain, *clutter(random, seed % 3 * 6)))
    crowded = dataclasses.replace(scenario, layout=layout, layout_objections=lambda *_: ())
    settings = random_readings(scenario, random) | {"zone-depth": 4500}
    return Brawl(crowded, seed, 2 + seed % 3, "screen", "random", settings=settings)
