"""The shooting phase, and shots at a charger."""

from collections.abc import Iterator

from msgspec import Struct

from schiri_events.outcomes import ConditionGained
from schiri_events.values import INCH, Answer, Figure, Length, Piece, PieceId, RuleId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import advance
from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.measure import gap_figure
from schiri_rules.kernel.forms import Choice, Field, Number, YesNo
from schiri_rules.kernel.hooks import MayMeasure, Shooting, TurnEnding
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, Refusal, odds
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.aim import has_a_target, missiles_in, shoots_all_round, sighted, volleys
from ...board.sight import face_towards, is_large_battle, sees, sight_line
from ...happenings import MayStandAndShoot, Pending, StandingAndShooting
from ...mends import FAST_CAVALRY_SHOTS, GRAPESHOT
from ...names import COMBAT, SHOOTING, TURN, Condition, Face, MoveRule, Rule
from ...procedures.casualties import count_heads
from ...procedures.taught import hint_at_reach, note_first_volley, roll_for_reach
from ...procedures.volleys import expected_wounds, loose, prospects
from ...settings import DECLARE_FIRST
from ...troops.missiles import GUESSED, Missile, Volley
from ...troops.profiles import part
from ...troops.teachable import Taught
from ...troops.units import crew_left, frontage, is_fleeing, seventh, units_of
from ...troops.vocabulary import Role, Troop
from ..panic import weigh_losses
from .artillery import GRAPESHOT_RANGE, JAMMED, bombard, chance_to_strike, good_guess, guesses, muzzle, spray

HAS_SHOT = "has-shot"
RELOADING = "reloading"
"""The value is the last round in which it cannot fire."""
BLIND_GUESS = 24 * INCH
FULL_CREW = 3

rules = Rulebook()


class Shoot(Action, frozen=True):
    kind = "wh.open-fire"
    piece: PieceId
    target: PieceId
    multiple: bool | None = None


class Bombard(Action, frozen=True):
    kind = "wh.bombard"
    piece: PieceId
    target: PieceId
    guess: int


class FireGrapeshot(Action, frozen=True):
    kind = "wh.fire-grapeshot"
    piece: PieceId
    target: PieceId


class _Armed(Struct, frozen=True):
    unit: Piece
    missiles: list[Missile]
    barred_by: RuleId | None


def _armed(situation: Situation, side: Side) -> Iterator[_Armed]:
    table = situation.table
    for unit in units_of(table, side):
        if unit.pose and HAS_SHOT not in unit.conditions and (missiles := missiles_in(table, unit)):
            ready = [one for one in missiles if not (one.cumbersome and Condition.MOVED in unit.conditions)]
            yield _Armed(unit, ready or missiles, _barred_by(situation, unit, bool(ready)))


def _barred_by(situation: Situation, unit: Piece, ready: bool) -> RuleId | None:
    if unit.engaged or is_fleeing(unit):
        return Rule.SHOOT
    if rule := situation.forbidden(Shooting(unit.id)):
        return rule
    if JAMMED in unit.conditions:
        return Rule.MISFIRE
    if unit.profile.troop == Troop.WAR_MACHINE:
        return None if ready and RELOADING not in unit.conditions else Rule.MACHINE
    return None if ready else Rule.MISSILES


def _reach(table: Table, armed: _Armed) -> int | None:
    return None if DECLARE_FIRST.of(table) else max([missile.reach for missile in armed.missiles])


def _targets(table: Table, armed: _Armed, at_a_glance: bool = False) -> tuple[list[Piece], list[Piece]]:
    """A unit's targets, and the characters whom nearby troops shelter from all but guessed shots."""
    aimed = armed.missiles[0].rule not in GUESSED
    exposed: list[Piece] = []
    hidden: list[Piece] = []
    for foe, sheltered in sighted(
        table, armed.unit, _reach(table, armed), shoots_all_round(armed.unit), at_a_glance
    ):
        (hidden if sheltered and aimed else exposed).append(foe)
    return exposed, hidden


@rules.amends(Pending)
def shots_pending(table: Table, query: Pending) -> None:
    if query.phase == SHOOTING and not query.anything:
        query.anything = any(
            has_a_target(table, armed.unit, _reach(table, armed), shoots_all_round(armed.unit))
            for armed in _armed(query.situation, query.side)
            if not armed.barred_by
        )


def _offer(table: Table, armed: _Armed, options: list[Piece], at_a_glance: bool) -> Offer:
    unit, missile, blind = armed.unit, armed.missiles[0], DECLARE_FIRST.of(table)
    listed = sorted(options, key=lambda foe: foe.id) if blind else options
    targets = options[:1] if at_a_glance else listed
    names = tuple([foe.id for foe in targets])
    fields: tuple[Field, ...] = (Choice("target", tuple([foe.id for foe in listed]), default=names[0]),)
    answers: list[Answer] = [{"target": name} for name in names]
    labels = tuple([Text("wh.at", {"target": name}) for name in names])
    if missile.rule in GUESSED:
        for answer, foe in zip(answers, targets, strict=True):
            answer["guess"] = BLIND_GUESS if blind else good_guess(table, unit, missile, foe)
        fields += (Number("guess", *guesses(table, missile), length=True, default=answers[0]["guess"]),)
        labels = tuple(
            Text("wh.at-guess", {"target": a["target"], "guess": Length(a["guess"])}) for a in answers
        )
        return Offer(Bombard.kind, answers, unit.id, fields, {"unit": unit.id}, labels, Rule.GUESS)
    if any(one.shots > 1 for one in armed.missiles):
        fields += (YesNo("multiple", optional=True),)
    return Offer(Shoot.kind, answers, unit.id, fields, {"unit": unit.id}, labels, Rule.SHOOT)


def _grapeshot(table: Table, armed: _Armed) -> Iterator[Offer]:
    unit, blind = armed.unit, DECLARE_FIRST.of(table)
    if armed.missiles[0].rule != Rule.CANNON or not GRAPESHOT.in_force(table):
        return
    seen = sighted(table, unit, None if blind else GRAPESHOT_RANGE, True)
    if names := sorted(foe.id for foe, sheltered in seen if not sheltered):
        labels = tuple([Text("wh.at", {"target": name}) for name in names])
        answers = [{"target": name} for name in names]
        yield Offer(FireGrapeshot.kind, answers, unit.id, (), {"unit": unit.id}, labels, Rule.GRAPESHOT)


@rules.offers_in(SHOOTING)
def shots(situation: Situation, side: Side) -> list[Offer | Barred]:
    table, entries = situation.table, list[Offer | Barred]()
    at_a_glance = is_large_battle(table)
    for armed in _armed(situation, side):
        targets, sheltered = ([], []) if armed.barred_by else _targets(table, armed, at_a_glance)
        if targets:
            offer = _offer(table, armed, targets, at_a_glance)
            if sheltered:
                offer.hints = tuple(Text("wh.sheltered", {"target": foe.id}) for foe in sheltered)
            entries += [offer, *_grapeshot(table, armed)]
        else:
            kind = Bombard.kind if armed.missiles[0].rule in GUESSED else Shoot.kind
            entries.append(
                Barred(kind, armed.barred_by or Rule.SHOOT, armed.unit.id, {"unit": armed.unit.id})
            )
    return entries


def best_volleys(
    table: Table, unit: Piece, target: Piece, multiple: bool | None = None, at_charger: bool = False
) -> list[Volley]:
    """Where the player has not said, multiple shots are fired if they promise more."""
    first = volleys(table, unit, target, bool(multiple), at_charger)
    if multiple is not None or all(one.missile.shots == 1 for one in first):
        return first
    ways = first, volleys(table, unit, target, True, at_charger)
    return max(ways, key=lambda way: expected_wounds(table, way, target))


def _figures(table: Table, unit: Piece, target: Piece) -> tuple[Figure, ...]:
    line = sight_line(table, unit, target, shoots_all_round(unit))
    return gap_figure(patch_of(unit), patch_of(target)), *(
        [Figure("line", line, tone="faint")] if line else []
    )


def _depth_towards(target: Piece, shooter: Piece) -> int:
    return frontage(target) if face_towards(target, shooter) in (Face.LEFT, Face.RIGHT) else target.ranks


@rules.previews(Shoot, Bombard)
def preview_shot(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    table = situation.table
    armed = next(armed for armed in _armed(situation, side) if armed.unit.id == piece)
    unit, missile = armed.unit, armed.missiles[0]
    target = next((foe for foe in _targets(table, armed)[0] if foe.id == draft.answer.get("target")), None)
    if target is None:
        return Preview(rule=Rule.SHOOT)
    answer: Answer = {"target": target.id}
    if missile.rule in GUESSED:
        guess, (least, most) = draft.answer.get("guess"), guesses(table, missile)
        if type(guess) is not int or not least <= guess <= most:
            return Preview(rule=Rule.GUESS)
        answer["guess"] = guess
    elif isinstance(multiple := draft.answer.get("multiple"), bool) and any(
        m.shots > 1 for m in armed.missiles
    ):
        answer["multiple"] = multiple
    if DECLARE_FIRST.of(table):
        return Preview(answer, hints=(Text("wh.declare-first"),))
    if missile.rule in GUESSED:
        start = muzzle(unit, target)
        line = Figure("arrow", (start.point, advance(start, answer["guess"]).point), length=answer["guess"])
        chance = chance_to_strike(unit, missile, target, answer["guess"])
        return Preview(
            answer, figures=(line,), odds=(odds(Text("wh.odds.strikes", {"target": target.id}), chance),)
        )
    hints, chances = prospects(table, best_volleys(table, unit, target, answer.get("multiple")), target)
    hints += hint_at_reach(table, unit, Taught.RANGE)
    return Preview(answer, figures=_figures(table, unit, target), hints=hints, odds=chances)


async def _shoot(ref: Referee, unit: Piece, target: Piece, multiple: bool | None, at_charger: bool) -> None:
    await roll_for_reach(ref, unit, Taught.RANGE)
    table = ref.table
    loosed, figures = best_volleys(table, unit, target, multiple, at_charger), _figures(table, unit, target)
    if loosed:
        count_heads(ref, target.id, unit.id)
        bolts = any(one.missile.rule == Rule.BOLT_THROWER for one in loosed)
        await loose(ref, loosed, target.id, _depth_towards(target, unit) if bolts else 1, figures)
    else:
        ref.rule(Rule.SHOOT, False, figures=figures, unit=unit.id, target=target.id)
    note_first_volley(ref, unit)


def _spend_shot(ref: Referee, unit: Piece) -> None:
    ref.require(Shooting(unit.id))
    ref.record(ConditionGained(unit.id, HAS_SHOT, until="turn"))
    crew = part(unit.profile, Role.CREW)
    last_man = crew and crew.models >= FULL_CREW and crew_left(unit) == 1
    if last_man and not ref.rule(Rule.MACHINE, False, unit=unit.id):
        ref.record(ConditionGained(unit.id, RELOADING, ref.table.round + 1))


def _check_target(ref: Referee, side: Side, action: Shoot | Bombard) -> None:
    """In a large battle the offer has not vouched for it."""
    if is_large_battle(ref.table):
        armed = next(armed for armed in _armed(ref, side) if armed.unit.id == action.piece)
        if ref.table.pieces[action.target] not in _targets(ref.table, armed)[0]:
            raise Refusal(MoveRule.SIGHT, "wh.no-target", unit=action.piece, target=action.target)


@rules.performs(Shoot)
async def shoot(ref: Referee, side: Side, action: Shoot) -> None:
    _check_target(ref, side, action)
    unit = ref.table.pieces[action.piece]
    _spend_shot(ref, unit)
    await _shoot(ref, unit, ref.table.pieces[action.target], action.multiple, at_charger=False)


@rules.performs(Bombard)
async def fire(ref: Referee, side: Side, action: Bombard) -> None:
    _check_target(ref, side, action)
    table, machine = ref.table, ref.table.pieces[action.piece]
    _spend_shot(ref, machine)
    await bombard(ref, machine, missiles_in(table, machine)[0], table.pieces[action.target], action.guess)


@rules.performs(FireGrapeshot)
async def fire_grapeshot(ref: Referee, side: Side, action: FireGrapeshot) -> None:
    machine = ref.table.pieces[action.piece]
    _spend_shot(ref, machine)
    await spray(ref, machine, ref.table.pieces[action.target])


@rules.on(TurnEnding)
async def ready_again(ref: Referee, turn: TurnEnding) -> None:
    for unit in units_of(ref.table, turn.side):
        for wait in JAMMED, RELOADING:
            if wait in unit.conditions and int(unit.conditions[wait]) <= ref.table.round:
                ref.clear(unit.id, wait)


@rules.amends(MayStandAndShoot)
def has_a_shot(table: Table, query: MayStandAndShoot) -> None:
    unit = table.pieces[query.shooter]
    missiles = missiles_in(table, unit) if unit.profile.troop != Troop.WAR_MACHINE else []
    in_time = query.far or (seventh(table) and any(missile.rule == Rule.PISTOL for missile in missiles))
    in_range = any(missile.reach >= query.stops_at for missile in missiles)
    if in_range and in_time and not _barred_by(query.situation, unit, ready=True):
        all_round = shoots_all_round(unit) and not FAST_CAVALRY_SHOTS.in_force(table)
        query.allowed = sees(table, unit, table.pieces[query.charger], all_round)


@rules.on(StandingAndShooting)
async def stand_and_shoot(ref: Referee, reaction: StandingAndShooting) -> None:
    pieces = ref.table.pieces
    await _shoot(ref, pieces[reaction.shooter], pieces[reaction.charger], None, at_charger=True)
    await weigh_losses(ref, reaction.charger)


@rules.amends(MayMeasure)
def declare_first(table: Table, query: MayMeasure) -> None:
    """Once a charge or a shot is declared, its questions and rulings show the measurements."""
    if DECLARE_FIRST.of(table) and table.phase in TURN and table.phase != COMBAT:
        query.allowed = query.allowed and bool(table.awaiting)
