"""A design's objectives as they are shown at the table."""

from collections.abc import Iterator

from schiri_events.values import Length, Point, Side, Text
from schiri_projections.table import Table
from schiri_rules.exhibits import named, reminder
from schiri_rules.geometry.bearings import whole
from schiri_rules.kernel.picture import Exhibit, Look, Tap
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ..design.objectives import Area, Marker, Objective, Site
from .carrying import PutDown
from .errands import Errand, errands
from .holding import last_holders
from .places import Thing, markers, state_mark, things_at
from .plan import Plan, host_of, witness


def _symbol(objective: Objective) -> str:
    if not isinstance(objective, Marker):
        return "objective" if isinstance(objective, Area) else "site"
    return "treasure" if objective.carry else "hazard" if objective.harm else "objective"


def _centre(thing: Thing) -> Point | None:
    return whole(thing.shapes[0].centre) if thing.shapes else None


def _taps(table: Table, thing: Thing, there: list[Errand]) -> tuple[Tap, ...]:
    """A marker is the subject of its own offers, and needs no taps."""
    if thing.id in table.pieces:
        return ()
    return tuple(Tap(errand.kind, answer={"target": thing.id}) for errand in there)


def _number_needed(table: Table, thing: Thing, there: list[Errand]) -> Text | None:
    """For the side whose turn it is, before any unit's own bonus."""
    side = witness(table)
    for errand in there:
        roll = errand.roll(table, side)
        if roll and roll.needs and any(target.id == thing.id for target in errand.targets(table, side)):
            needed = roll.needs - roll.modifier - errand.eased(table, roll)
            return Text("blocks.needs", {"needed": max(1, needed)})
    return None


def _exhibit(
    table: Table, objective: Objective, thing: Thing, holder: Side | None, there: list[Errand]
) -> Exhibit:
    at = _centre(thing)
    notes: list[Text] = []
    look: Look = "urgent" if isinstance(objective, Marker) and objective.harm else "plain"
    for place, state in enumerate(objective.states if isinstance(objective, Marker | Site) else ()):
        if (mark := state_mark(objective.id, state.id)) in thing.conditions:
            notes.append(Text(f"word.{mark}"))
            look = "done" if place else look
            break
    if isinstance(objective, Marker) and at and (not table.round or objective.moves or objective.appears):
        notes.append(Text("blocks.lies", {"x": Length(at[0]), "y": Length(at[1])}))
    return Exhibit(
        thing.id,
        _symbol(objective),
        named(thing.id),
        at,
        side=holder,
        badge=_number_needed(table, thing, there) if there else None,
        notes=tuple(notes),
        look=look,
        taps=_taps(table, thing, there) if there else (),
    )


def _carried(table: Table, marker: Marker) -> Iterator[Exhibit]:
    for piece in markers(table, marker):
        if piece.carrier and not piece.removed:
            unit = host_of(table, table.pieces[piece.carrier])
            notes = (Text("blocks.borne", {"unit": unit.id}),)
            taps = (Tap(PutDown.kind, unit.id, {"marker": piece.id}),)
            yield Exhibit(piece.id, _symbol(marker), named(piece.id), side=unit.side, notes=notes, taps=taps)


def _goals(plan: Plan, table: Table, every: list[Errand]) -> Iterator[Exhibit]:
    """The parts of the table where the side whose turn it is has something to do, or scores."""
    design, side = plan.of(table), witness(table)
    places = [errand.action.at for errand in every if plan.roles.has(table, side, errand.action.side)]
    places += [line.inside for line in design.score if line.inside and plan.roles.has(table, side, line.side)]
    for place in dict.fromkeys(place for place in places if place not in design.objectives):
        there = [errand for errand in every if errand.action.at == place]
        for thing in things_at(plan, table, place, side):
            yield Exhibit(
                place, "exit", named(place), _centre(thing), side=side, taps=_taps(table, thing, there)
            )


def picture_rules(plan: Plan) -> Rulebook:
    rules, has_errands = Rulebook(), bool(errands(plan))
    has_goals = has_errands or any(line.inside for line in plan.design.score)

    @rules.picture
    def objectives(situation: Situation) -> Iterator[Exhibit]:
        table, every = situation.table, errands(plan, situation.table) if has_errands else []
        if not table.in_play():
            return
        for objective in plan.of(table).objectives.values():
            there = [errand for errand in every if errand.action.at == objective.id]
            for thing, holder in last_holders(plan, table, objective):
                yield _exhibit(table, objective, thing, holder, there)
            if isinstance(objective, Marker):
                yield from _carried(table, objective)
        if table.round and has_goals:
            yield from _goals(plan, table, every)

    @rules.picture
    def setting_up(situation: Situation) -> Iterator[Exhibit]:
        table, design = situation.table, plan.design
        if table.round:
            return
        if design.setup.attacker and table.zones:
            attacker, defender = (plan.roles.side(table, role) for role in ("attacker", "defender"))
            yield reminder("blocks.status.roles", attacker=attacker, defender=defender)
        if any(piece.pose for marker in design.marker for piece in markers(table, marker)):
            yield reminder("blocks.tap-to-measure")

    return rules
