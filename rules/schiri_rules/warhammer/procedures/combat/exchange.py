"""The exchange of blows."""

from collections import defaultdict
from operator import attrgetter

from schiri_events.values import PieceId, Term
from schiri_projections.table import Table
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.referee import Referee

from ...names import Condition, Rule
from ...troops.blows import Part, Who, is_there
from ...troops.units import SHELTERING_TROOPERS, seventh
from ...troops.vocabulary import Kind, Troop
from ..casualties import Hits, Toll, hit_unit, named, roll_to_hit, take_hits
from ..rolling import clamp, throw
from . import strikes
from .melee import Melee
from .result import Tally
from .strikes import Attack, Stage, Striker, Tactics

ACTIVE_SIDE_LEADS_ON = 4
_MOMENT = attrgetter("moment")
Felled = defaultdict[tuple[Who, PieceId], int]
"""This phase's losses, by who fell and to which unit."""


async def _active_side_leads(ref: Referee, melee: Melee, ours: list[Striker], theirs: list[Striker]) -> bool:
    """Between equals, the last winner strikes first; failing that, a die decides."""
    pieces = ref.table.pieces
    if set(map(_MOMENT, ours)).isdisjoint(map(_MOMENT, theirs)):
        return True
    we_won, they_won = (
        any(Condition.WON_LAST in pieces[one.front.unit].conditions for one in side)
        for side in (ours, theirs)
    )
    if we_won != they_won:
        return we_won
    rolled = await throw(ref, 1, Rule.STRIKE_ORDER, pieces[melee.units[0]], ACTIVE_SIDE_LEADS_ON)
    return rolled.faces[0] + rolled.modifier >= ACTIVE_SIDE_LEADS_ON


async def _in_order(ref: Referee, melee: Melee, strikers: list[Striker]) -> list[Striker]:
    if not strikers:
        return []
    ours = [one for one in strikers if ref.table.pieces[one.front.unit].side == melee.side]
    theirs = [one for one in strikers if ref.table.pieces[one.front.unit].side != melee.side]
    leading = await _active_side_leads(ref, melee, ours, theirs)
    ordered = sorted(ours + theirs if leading else theirs + ours, key=_MOMENT)
    first = ref.rule(
        Rule.STRIKE_ORDER,
        ordered[0].front.unit,
        chargers=tuple({one.front.unit: None for one in ordered if one.stage <= Stage.CHARGERS}) or None,
        order=tuple([one.who.piece for one in ordered]),
        initiative=tuple([one.initiative for one in ordered]),
    )
    overturned = first != ordered[0].front.unit
    return sorted(ordered, key=lambda one: one.front.unit != first) if overturned else ordered


def _still_fighting(table: Table, striker: Striker, felled: Felled) -> int:
    """Each loss takes away one fighter, with his mount. A rider's monster fights on without him."""
    owner, piece = striker.owner, table.pieces[striker.owner.piece]
    if not is_there(table, owner):
        return 0
    if owner.part == Part.BODY and piece.profile.models > 1:
        aboard = piece.profile.troop == Troop.CHARIOT and striker.who != owner
        each = striker.line.models if aboard else 1
        return max(0, min(each * piece.models, striker.models - each * felled[owner, striker.front.foe]))
    fallen: defaultdict[Who, int] = defaultdict(int)
    for (who, _), models in felled.items():
        fallen[who] += models
    if striker.who.part != Part.BODY and fallen[Who(piece.id, Part.MOUNT)]:
        return 0
    return max(0, striker.models - fallen[striker.who])


async def _impact(ref: Referee, melee: Melee, tactics: Tactics, striker: Striker) -> Toll:
    table, chariot, foe = ref.table, striker.who.piece, ref.table.pieces[striker.front.foe]
    target = strikes.impact_target(table, melee, tactics, striker)
    if target is None:
        return Toll()
    rolled = await throw(ref, striker.models, Rule.CHARIOT, table.pieces[chariot])
    terms = [Term(Rule.CHARIOT, sum(rolled.faces), "rolled"), *rolled.added]
    if strikes.impact_bonus(striker):
        terms.append(Term(Rule.CHARIOT, striker.models, "scythes"))
    hits = Hits(clamp(ref.rule(Rule.CHARIOT, total(terms), terms=terms, unit=chariot, target=foe.id)))
    exposed = foe.kind == Kind.CHARACTER or (foe.guests and foe.models < SHELTERING_TROOPERS)
    if seventh(table) and exposed:
        return await hit_unit(ref, hits, strikes.impact(table, striker), foe.id)
    return await take_hits(ref, hits, strikes.impact(table, striker), target)


async def _strike(ref: Referee, striker: Striker, attack: Attack) -> Toll:
    unit, target, terms = named(striker.who), named(attack.target.who), attack.terms
    count = ref.rule(
        Rule.WHO_FIGHTS, total(terms), terms=terms, unit=unit, target=target, models=attack.models
    )
    if count <= 0:
        return Toll()
    hits = await roll_to_hit(ref, clamp(count), attack.blow, striker.who, target)
    return await take_hits(ref, hits, attack.blow, attack.target)


async def exchange_blows(ref: Referee, melee: Melee, tactics: Tactics, tally: Tally) -> None:
    table, felled = ref.table, Felled(int)
    for striker in await _in_order(ref, melee, strikes.strikers(table, melee, tactics)):
        unit, foe = striker.front.unit, striker.front.foe
        if not (models := _still_fighting(table, striker, felled)):
            continue
        if striker.stage == Stage.IMPACT:
            toll = await _impact(ref, melee, tactics, striker)
            tally.wounds[unit, foe] += toll.wounds
            felled[strikes.rank_and_file(table.pieces[foe]), unit] += toll.felled
            continue
        rival = strikes.opponent(table, melee, striker.owner)
        for attack in strikes.attacks(table, melee, tactics, striker, models):
            toll = await _strike(ref, striker, attack) if is_there(table, attack.target.who) else Toll()
            tally.wounds[unit, foe] += toll.wounds
            felled[attack.target.who, unit] += toll.felled
            if rival and toll.overkill:
                overkill = ref.rule(Rule.CHALLENGE, toll.overkill, unit=named(striker.who), foe=named(rival))
                tally.overkill[unit, foe] += clamp(overkill)
