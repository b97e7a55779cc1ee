"""From attacks to casualties: the rolls to hit, to wound and to save, and the models that fall."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, TookCasualties, Transformed
from schiri_events.values import MM, Base, Piece, PieceId, RuleId, Side, Term, Value
from schiri_projections.table import Table
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.referee import Referee
from schiri_rules.teaching.lessons import allows

from .. import odds
from ..mends import REGROWTH_IS_BOUNDED, WOUNDS_ADD_UP
from ..names import Cause, Condition, Rule
from ..troops import blows, dice
from ..troops.blows import Blow, Part, Target, Who, is_there, target_of, wounds_left
from ..troops.dice import D6, successes
from ..troops.profiles import ridden
from ..troops.units import SHELTERING_TROOPERS, champion, characters_in, crew_left
from ..troops.vocabulary import Kind, Role, Stat, Trait, Troop
from .citations import resting_on
from .removal import destroy, weakened
from .rolling import clamp, throw

SHOT_BY = "shot-by"
"""The value is the piece whose shots or spells it last suffered this phase."""
RIDER_OR_CREW_ON = 5
ON_FOOT = Base(20 * MM, 20 * MM)
WALKING_PACE = 4


class Hits(Struct, frozen=True):
    number: int
    sixes: int = 0
    """Those among them that poison would make count."""


class Toll(Struct, frozen=True):
    wounds: int = 0
    felled: int = 0
    """Models that strike no more this phase, even if they regenerate."""
    overkill: int = 0


def named(who: Who) -> Value:
    return who.piece if who.part == Part.BODY else (who.piece, who.part.value)


async def _count(
    ref: Referee, rule: RuleId, number: int, terms: Sequence[Term], roller: PieceId, **inputs: Value
) -> tuple[int, int]:
    """Rolls against the sum of the terms, and rules. Returns the successes and the 6s among them."""
    needed = total(terms)
    faces: tuple[int, ...] = ()
    if needed <= D6:
        rolled = await throw(ref, number, rule, ref.table.pieces[roller], needed)
        faces = rolled.faces
        if rolled.modifier:
            terms, needed = (*terms, *rolled.eased), needed - rolled.modifier
    passed = ref.rule(
        rule, successes(faces, needed), terms=terms, figures=(), dice=number, needed=needed, **inputs
    )
    passed = clamp(passed, number)
    return passed, min(passed, faces.count(D6))


async def _count_again(
    ref: Referee,
    rule: RuleId,
    failed: int,
    terms: Sequence[Term],
    roller: PieceId,
    again: Sequence[Term],
    **inputs: Value,
) -> tuple[int, int]:
    """Rolls the failed dice once more, if a taught rule is cited for that."""
    if not (again and failed and total(terms) <= D6 and allows(ref, again, roller)):
        return 0, 0
    return await _count(ref, rule, failed, (*terms, *again), roller, **inputs)


async def roll_to_hit(ref: Referee, attacks: int, blow: Blow, attacker: Who, target: Value) -> Hits:
    rule, needed = Rule.SHOOT_HIT if blow.shot else Rule.TO_HIT, total(blow.to_hit)
    unit, piece = named(attacker), ref.table.pieces[attacker.piece]
    if needed > D6:
        hits, then = 0, dice.follow_up(needed)
        if then <= D6 and (sixes := (await throw(ref, attacks, rule, piece, D6)).faces.count(D6)):
            hits = successes((await throw(ref, sixes, rule, piece, then)).faces, then)
        hits = ref.rule(rule, hits, terms=blow.to_hit, dice=attacks, needed=needed, unit=unit, target=target)
        hits = clamp(hits, attacks)
        if hits < attacks and allows(ref, blow.hits_again, piece.id):
            once = blow._replace(hits_again=())
            hits += (await roll_to_hit(ref, attacks - hits, once, attacker, target)).number
        return Hits(hits)
    hits, sixes = await _count(ref, rule, attacks, blow.to_hit, piece.id, unit=unit, target=target)
    if blow.hatred and hits < attacks:
        again = await _count(
            ref, Rule.HATRED, attacks - hits, blow.to_hit, piece.id, unit=unit, target=target
        )
    else:
        again = await _count_again(
            ref, rule, attacks - hits, blow.to_hit, piece.id, blow.hits_again, unit=unit, target=target
        )
    return Hits(hits + again[0], sixes + again[1])


async def _roll_to_wound(ref: Referee, hits: Hits, blow: Blow, target: Target) -> tuple[int, int]:
    """Rolls to wound, and returns the plain wounds and the killing blows."""
    victim, poisoned, wounds, killing = named(target.who), 0, 0, 0
    if hits.sixes and blows.poisons(blow, target):
        poisoned = clamp(
            ref.rule(
                Rule.POISON, hits.sixes, terms=resting_on(ref.table, blow.source, Trait.POISON), target=victim
            ),
            hits.number,
        )
    if rest := hits.number - poisoned:
        terms, roller = blows.to_wound(blow, target), blow.source or target.who.piece
        inputs: dict[str, Value] = {"target": victim, "strength": total(blow.strength)}
        wounds, sixes = await _count(ref, Rule.TO_WOUND, rest, terms, roller, **inputs)
        again = await _count_again(
            ref, Rule.TO_WOUND, rest - wounds, terms, roller, blow.wounds_again, **inputs
        )
        wounds, sixes = wounds + again[0], sixes + again[1]
        if sixes and blows.slays(blow, target):
            cited = resting_on(ref.table, blow.source, Trait.KILLING_BLOW)
            killing = clamp(ref.rule(Rule.KILLING_BLOW, sixes, terms=cited, target=victim), wounds)
    return poisoned + wounds - killing, killing


async def _unsaved(ref: Referee, rule: RuleId, wounds: int, terms: Sequence[Term], target: Target) -> int:
    if not wounds or not terms or total(terms) > D6:
        return wounds
    saved, _ = await _count(ref, rule, wounds, terms, target.who.piece, unit=named(target.who))
    if rule == Rule.ARMOUR:
        who, again = target.who, target.saves_again
        saved += (await _count_again(ref, rule, wounds - saved, terms, who.piece, again, unit=named(who)))[0]
    return wounds - saved


async def take_hits(ref: Referee, hits: Hits, blow: Blow, target: Target) -> Toll:
    if not hits.number or not is_there(ref.table, target.who):
        return Toll()
    wounds, killing = await _roll_to_wound(ref, hits, blow, target)
    if wounds:
        wounds = await _unsaved(ref, Rule.ARMOUR, wounds, blows.to_save(blow, target), target)
    if not (wounds or killing):
        return Toll()
    who = target.who
    regrowth = (
        (Term(Rule.REGENERATE, odds.REGENERATES_ON, "base"),) if blows.regenerates(blow, target) else ()
    )
    if target.ward <= D6:
        ward = (Term(Rule.WARD, target.ward, "base"), *target.warded_by)
        killing = await _unsaved(ref, Rule.WARD, killing, ward, target)
        wounds = await _unsaved(ref, Rule.WARD, wounds, ward, target)
    if target.seventh:
        wounds = await _unsaved(ref, Rule.REGENERATE, wounds, regrowth, target)
    sizes = await _sizes(ref, wounds, blow, target)
    felled = _spread(ref.table.pieces[who.piece], who.part, [target.wounds] * killing + sizes).felled
    if not target.seventh and sizes and regrowth:
        # Each wound heals on its own, but a hit never does more than the model can take.
        suffered = sum(min(size, target.wounds) for size in sizes)
        at_stake = suffered
        if REGROWTH_IS_BOUNDED.in_force(ref.table):
            at_stake = _spread(ref.table.pieces[who.piece], who.part, [1] * suffered).taken
        lasting = await _unsaved(ref, Rule.REGENERATE, at_stake, regrowth, target)
        sizes = [1] * (suffered if lasting == at_stake else lasting)
    scorched = sizes and target.regenerates and blow.flaming and not target.seventh
    cited = resting_on(ref.table, blow.source, Trait.FLAMING) if scorched else ()
    if scorched and not ref.rule(Rule.REGENERATE, False, terms=cited, unit=named(who)):
        ref.record(ConditionGained(who.piece, Condition.BURNT))
    toll = await inflict(ref, who, [target.wounds] * killing + sizes, blow.by)
    return Toll(toll.wounds, felled, toll.overkill)


async def _sizes(ref: Referee, wounds: int, blow: Blow, target: Target) -> list[int]:
    """How many wounds each unsaved one becomes."""
    if wounds and blows.wrecks(blow, target) and ref.rule(Rule.CHARIOT, True, unit=named(target.who)):
        return [target.wounds]
    roller = ref.table.pieces[blow.source or target.who.piece]
    if wounds and target.wounds > 1 and blow.multiple and allows(ref, blow.multiple[:1], roller.id):
        each = blow.multiple[1]
        if each.isdigit():
            return [int(each)] * wounds
        blow = blow._replace(damage=int(each[1:]))
    if not wounds or blow.damage == 1 or target.wounds == 1:
        return [1] * wounds
    rolled = await throw(ref, wounds, Rule.CASUALTIES, roller)
    sizes = [face if blow.damage == D6 else dice.d3(face) for face in rolled.faces]
    among_many = target.who.part == Part.BODY and ref.table.pieces[target.who.piece].models > 1
    if among_many and WOUNDS_ADD_UP.in_force(ref.table):
        return [1] * sum(min(size, target.wounds) for size in sizes)
    return sizes


class _Spread(Struct, frozen=True):
    taken: int
    felled: int
    carried: int
    """The wounds of the next model to fall."""


def _spread(piece: Piece, which: Part, sizes: Sequence[int]) -> _Spread:
    """Lays wounds on a piece. They pass from model to model, but those of a single hit stay with one."""
    whole = 1 if which == Part.CREW else max(1, blows.line_of(piece.profile, which).stats.get(Stat.W, 1))
    models = piece.models if which == Part.BODY else crew_left(piece) if which == Part.CREW else 1
    left, taken, felled = wounds_left(piece, which), 0, 0
    for size in sizes:
        if felled == models:
            break
        taken, left = taken + min(size, left), left - size
        if left <= 0:
            felled, left = felled + 1, whole
    return _Spread(taken, felled, whole - left)


async def inflict(ref: Referee, who: Who, sizes: Sequence[int], by: Side | None) -> Toll:
    """Applies wounds against which nothing helps any more."""
    if not sizes or not is_there(ref.table, who):
        return Toll()
    piece = ref.table.pieces[who.piece]
    spread = _spread(piece, who.part, sizes)
    taken = ref.rule(Rule.CASUALTIES, spread.taken, unit=named(who), lost=spread.felled)
    if taken != spread.taken:
        spread = _spread(piece, who.part, [1] * clamp(taken))
    if spread.taken:
        await _apply(ref, piece, who.part, spread, by)
    return Toll(spread.taken, spread.felled, max(0, sum(sizes) - spread.taken))


async def _apply(ref: Referee, piece: Piece, which: Part, spread: _Spread, by: Side | None) -> None:
    if which == Part.CREW:
        lost = int(piece.conditions.get(Condition.CREW_LOST, 0)) + spread.felled
        ref.record(ConditionGained(piece.id, Condition.CREW_LOST, lost))
    elif which != Part.BODY and not spread.felled:
        ref.record(ConditionGained(piece.id, Condition.PART_WOUNDS, spread.carried))
    elif which == Part.CHAMPION:
        ref.rule(Rule.CHAMPION, "slain", unit=piece.id)
        ref.clear(piece.id, Condition.PART_WOUNDS, Condition.DUELLING)
        ref.record(ConditionGained(piece.id, Condition.CHAMPION_SLAIN))
        ref.record(TookCasualties(piece.id, 1, piece.wounds, by))
    elif spread.felled and ridden(piece.profile):
        _part_company(ref, piece, rider_lives=which == Part.MOUNT)
    else:
        ref.record(TookCasualties(piece.id, spread.felled, spread.carried, by))
    if spread.felled:
        piece = ref.table.pieces[piece.id]
        if not piece.models or (which == Part.CREW and not crew_left(piece)):
            await destroy(ref, piece.id, Cause.WIPED_OUT, by)
        else:
            await weakened(ref, piece.id)


def _part_company(ref: Referee, piece: Piece, rider_lives: bool) -> None:
    """The survivor of a rider and his monster or chariot carries on alone."""
    profile, mount = piece.profile, ridden(piece.profile) or piece.profile
    ref.rule(Rule.MONSTER, "unseated" if rider_lives else "riderless", unit=piece.id)
    if rider_lives:
        stats = {name: value for name, value in profile.stats.items() if name != Stat.UNIT_STRENGTH}
        parts = tuple(line for line in profile.parts if line.slot != Role.MOUNT)
        walker = replace(profile, troop=Troop.INFANTRY, base=ON_FOOT, parts=parts)
        walker = replace(walker, stats=stats | {Stat.M: WALKING_PACE})
        ref.record(Transformed(piece.id, piece.kind, piece.side, walker))
    else:
        stats = {Stat.M.value: profile.stats.get(Stat.M, 0)} | mount.stats
        beast = replace(mount, slot="", models=1, base=profile.base, points=profile.points, stats=stats)
        ref.record(Transformed(piece.id, piece.kind if piece.carrier else Kind.UNIT, piece.side, beast))
        ref.record(TookCasualties(piece.id, 0, int(piece.conditions.get(Condition.PART_WOUNDS, 0))))
        ref.clear(piece.id, Condition.DUELLING)
        if mount.troop == Troop.MONSTER:
            ref.record(ConditionGained(piece.id, Condition.RIDERLESS))
    ref.clear(piece.id, Condition.PART_WOUNDS)


def main_body(table: Table, piece: Piece) -> Who:
    """Whom most shots at a piece hit. The last model of a unit is its champion."""
    if ridden(piece.profile):
        return Who(piece.id, Part.MOUNT)
    return Who(piece.id, Part.CHAMPION if piece.models == 1 and champion(piece) else Part.BODY)


def _share(hits: Hits, chosen: Sequence[int]) -> Hits:
    """The hits with these numbers; the 6s are the first."""
    return Hits(len(chosen), sum(number < hits.sixes for number in chosen))


async def hit_model(ref: Referee, hits: Hits, blow: Blow, piece: Piece) -> Toll:
    """Hits on one piece. Those on a war machine or a ridden monster are shared out by dice."""
    machine = piece.profile.troop == Troop.WAR_MACHINE and crew_left(piece) > 0
    if not hits.number or not (machine or ridden(piece.profile)):
        return await take_hits(ref, hits, blow, target_of(ref.table, main_body(ref.table, piece)))
    rule = Rule.MACHINE if machine else Rule.RIDER
    faces = (await throw(ref, hits.number, rule, ref.table.pieces[blow.source or piece.id])).faces
    order = sorted(range(hits.number), key=lambda number: faces[number] < RIDER_OR_CREW_ON)
    on_men = clamp(
        ref.rule(rule, sum(face >= RIDER_OR_CREW_ON for face in faces), unit=piece.id), hits.number
    )
    men, rest = (Part.CREW, Part.BODY) if machine else (Part.BODY, Part.MOUNT)
    targets = target_of(ref.table, Who(piece.id, rest)), target_of(ref.table, Who(piece.id, men))
    first = await take_hits(ref, _share(hits, order[on_men:]), blow, targets[0])
    second = await take_hits(ref, _share(hits, order[:on_men]), blow, targets[1])
    return Toll(first.wounds + second.wounds, first.felled + second.felled)


async def hit_unit(ref: Referee, hits: Hits, blow: Blow, unit_id: PieceId) -> Toll:
    """Hits on a unit from shots or spells. Characters are hit only in a unit too small to hide them."""
    unit = ref.table.pieces[unit_id]
    exposed = characters_in(ref.table, unit) if unit.models < SHELTERING_TROOPERS else []
    if not exposed or not hits.number:
        return await hit_model(ref, hits, blow, unit)
    models = [unit] * unit.models + exposed
    shares: dict[PieceId, list[int]] = {piece.id: [] for piece in (*exposed, unit)}
    for number in range(hits.number):
        shares[models[number % len(models)].id].append(number)
    ref.rule(Rule.TARGET_CHARACTER, hits.number - len(shares[unit.id]), unit=unit.id)
    tolls = [
        await hit_model(ref, _share(hits, chosen), blow, ref.table.pieces[piece])
        for piece, chosen in shares.items()
    ]
    return Toll(sum(toll.wounds for toll in tolls), sum(toll.felled for toll in tolls))


async def suffer_hits(
    ref: Referee, piece: PieceId, hits: int, strength: int, rule: RuleId, by: Side | None = None
) -> None:
    await hit_unit(ref, Hits(hits), Blow(blows.strength_of(strength, rule), by=by), piece)


async def lose_wounds(ref: Referee, piece: PieceId, wounds: int, by: Side | None = None) -> None:
    """Takes wounds off a unit with no save: first the rank and file, then its characters."""
    unit = ref.table.pieces[piece]
    for member in unit, *characters_in(ref.table, unit):
        crewed = member.profile.troop == Troop.WAR_MACHINE and crew_left(member)
        who = Who(member.id, Part.CREW) if crewed else main_body(ref.table, member)
        wounds -= (await inflict(ref, who, [1] * wounds, by)).wounds


def count_heads(ref: Referee, name: PieceId, source: PieceId | None = None) -> None:
    """Notes a unit's size before it is shot at, struck by a spell or fought, for the panic tests."""
    unit = ref.table.pieces[name]
    if Condition.BEGAN_WITH not in unit.conditions:
        ref.record(ConditionGained(name, Condition.BEGAN_WITH, unit.models + unit.guests, "phase"))
    if source and unit.conditions.get(SHOT_BY) != source:
        ref.record(ConditionGained(name, SHOT_BY, source, "phase"))
