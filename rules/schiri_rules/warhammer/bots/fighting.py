"""What a bot does about shots, spells and combats."""

from collections.abc import Sequence
from functools import partial
from random import Random

from schiri_events.values import Answer, Piece, Side
from schiri_projections.table import Table
from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.measure import gap
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.rulebook import Decision, Situation

from ..board.aim import cover_of, marksman, missiles_in
from ..procedures.combat.orders import CHALLENGER, ORDERS
from ..procedures.volleys import expected_wounds
from ..screen.combat import LAP, Fight
from ..screen.magic import pools
from ..screen.magic.phase import Cast, Option, Unravel, enough_dice, option_named
from ..screen.magic.spells import blasted
from ..screen.shooting.artillery import good_guess
from ..screen.shooting.phase import Bombard, Shoot
from ..troops.missiles import Missile, Shot, volley
from ..troops.vocabulary import Kind, SpellKind

CARRIER_WEIGHT = 3
CHALLENGE_SHARE = 0.5


def _carries_something(table: Table, unit: Piece) -> bool:
    return any(piece.kind != Kind.CHARACTER for piece in table.carried_by(unit.id))


def _worth(table: Table, unit: Piece, missile: Missile, foe: Piece) -> float:
    """The points that one shot is likely to destroy, judged without looking model by model."""
    distance = gap(patch_of(unit), patch_of(foe))
    shot = Shot(far=2 * distance > missile.reach, cover=cover_of(table, unit, foe))
    wounds = expected_wounds(table, [volley(table, marksman(unit), missile, 1, foe, shot)], foe)
    weight = CARRIER_WEIGHT if _carries_something(table, foe) else 1
    return (
        float(wounds) * max(1, foe.profile.points / foe.profile.models) * weight * (distance <= missile.reach)
    )


def _shot(table: Table, offer: Offer) -> Answer:
    unit = table.pieces[offer.subject or ""]
    targets, missile = (
        [table.pieces[answer["target"]] for answer in offer.suggestions],
        missiles_in(table, unit)[0],
    )
    if offer.kind == Bombard.kind:
        foe = max(targets, key=lambda foe: (_carries_something(table, foe), foe.models))
        return {"target": foe.id, "guess": good_guess(table, unit, missile, foe)}
    best = max(targets, key=partial(_worth, table, unit, missile)) if targets[1:] else targets[0]
    return {"target": best.id}


def _spell(table: Table, offer: Offer) -> Answer | None:
    """The spell to cast: harm before help, and none whose effect Schiri does not know."""
    wizard, choice = table.pieces[offer.subject or ""], offer.fields[0]
    found = (
        [option_named(table, wizard, name) for name in choice.options] if isinstance(choice, Choice) else []
    )

    def is_useful(option: Option) -> bool:
        if option.spell.kind == SpellKind.BLAST:
            return bool(blasted(table, wizard, option.spell))
        return option.spell.kind != SpellKind.OTHER

    def urgency(option: Option) -> tuple[bool, bool]:
        target = option.target
        return target is None or target.side != wizard.side, target is not None and _carries_something(
            table, target
        )

    best = max(filter(is_useful, found), key=urgency, default=None)
    if best is None:
        return None
    return {"casting": best.name, "count": enough_dice(pools.casting_dice(table, wizard), best.value())}


def _orders(offer: Offer, random: Random) -> Answer:
    challengers = [
        field.options[0] for field in offer.fields if isinstance(field, Choice) and field.name == CHALLENGER
    ]
    bold = challengers and random.random() < CHALLENGE_SHARE
    return offer.suggestions[0] | ({CHALLENGER: challengers[0]} if bold else {})


def decide(
    situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None, random: Random
) -> Decision | None:
    """A bot's shot, spell or combat orders. None if it has no use for these offers, or any answer will do."""
    for offer in offers:
        answer = None
        if offer.kind in (Shoot.kind, Bombard.kind):
            answer = _shot(situation.table, offer)
        elif offer.kind == Cast.kind:
            answer = _spell(situation.table, offer)
        elif offer.kind in (Fight.kind, ORDERS):
            answer = _orders(offer, random)
        elif offer.kind in (LAP, Unravel.kind):
            answer = offer.suggestions[-1 if offer.kind == LAP else 0]
        if answer is not None:
            return Decision(offer, answer)
    return None
