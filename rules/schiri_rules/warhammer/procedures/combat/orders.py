"""What a player decides for a unit before the blows: its weapon, its target, and a challenge."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Answer, Piece, PieceId, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.referee import Referee

from ...mends import NOWHERE_TO_HIDE
from ...names import Condition, Rule
from ...troops.blows import Part, Who, rides
from ...troops.units import host, members
from ...troops.vocabulary import Armour, Weapon
from ..casualties import named
from .melee import Melee
from .strikes import (
    Tactics,
    duellist,
    in_first_phase,
    leaders_fighting,
    opponent,
    targets_in,
    usual_weapon,
    weapons_in,
)

ORDERS = "wh.orders"
ACCEPT = "wh.accept-challenge"
SEND_BACK = "wh.send-back"
WEAPON, AIM, CHALLENGER, DUELLIST = "weapon", "aim", "challenger", "duellist"
NOBODY, REFUSE = "nobody", "refuse"


class Orders(Struct, frozen=True):
    weapon: str = ""
    aim: str = ""
    challenger: str = ""


def option(who: Who) -> str:
    return who.piece if who.part == Part.BODY else f"{who.piece}/{who.part}"


def chosen(name: str) -> Who:
    piece, _, which = name.partition("/")
    return Who(piece, Part(which or Part.BODY))


def _choice(name: str, figures: list[Who], *others: str, default: str) -> Choice:
    labels = [Text(f"wh.{who.part}-of", {"unit": who.piece}) for who in figures]
    options = (*map(option, figures), *others)
    return Choice(
        name, options, (*labels, *(Text(f"word.{word}") for word in others)), default=default, optional=True
    )


def _weapons_worth_weighing(table: Table, unit: Piece) -> list[str]:
    """The hand weapon is worth having only with a shield, or in order not to strike last."""
    *special, plain = weapons_in(table, unit.profile.weapons)
    shielded = Armour.SHIELD in unit.profile.weapons
    one_handed = all(weapon in (Weapon.LANCE, Weapon.SPEAR, Weapon.MORNING_STAR) for weapon in special)
    if Weapon.GREAT_WEAPON in special or (shielded and not (rides(unit.profile) and one_handed)):
        return [*special, plain]
    return special


def _duellists(table: Table, melee: Melee, units: list[PieceId]) -> list[Who]:
    return [who for unit in units for who in leaders_fighting(table, melee, table.pieces[unit])]


def _foes_of(table: Table, melee: Melee, unit: Piece) -> list[PieceId]:
    return [
        other
        for other in melee.units
        if (table.pieces[other].side == melee.side) != (unit.side == melee.side)
    ]


def _challenge_under_way(table: Table, melee: Melee) -> bool:
    pieces = (piece for unit in melee.units for piece in members(table, table.pieces[unit]))
    return any(Condition.HIDING in p.conditions or opponent(table, melee, duellist(p)) for p in pieces)


def fields_for(table: Table, melee: Melee, unit: Piece) -> tuple[Choice, ...]:
    """The choices that a unit has before the blows. There may be none."""
    fields: list[Choice] = []
    weapons = _weapons_worth_weighing(table, unit) if in_first_phase(unit) else []
    if len(weapons) > 1:
        fields.append(Choice(WEAPON, tuple(weapons), default=usual_weapon(table, unit), optional=True))
    foes = [table.pieces[front.foe] for front in melee.fronts if front.unit == unit.id and front.models]
    targets = [targets_in(table, melee, foe, unit.id) for foe in foes]
    if special := [who for among in targets for who in among[1:]]:
        usual = next(among[0] for among in targets if among)
        fields.append(_choice(AIM, [usual, *special], default=option(usual)))
    challengers = _duellists(table, melee, [unit.id])
    if (
        challengers
        and _duellists(table, melee, _foes_of(table, melee, unit))
        and not _challenge_under_way(table, melee)
    ):
        fields.append(_choice(CHALLENGER, challengers, NOBODY, default=NOBODY))
    return tuple(fields)


def usual(fields: tuple[Choice, ...]) -> Answer:
    return {field.name: field.default for field in fields}


def orders_in(answer: Mapping[str, object]) -> Orders:
    return Orders(*[str(answer.get(name) or "") for name in (WEAPON, AIM, CHALLENGER)])


def with_orders(tactics: Tactics, unit: PieceId, orders: Orders) -> Tactics:
    if not (orders.weapon or orders.aim):
        return tactics
    return replace(
        tactics,
        weapons={**tactics.weapons, unit: orders.weapon} if orders.weapon else tactics.weapons,
        aims={**tactics.aims, unit: chosen(orders.aim)} if orders.aim else tactics.aims,
    )


def end_finished_challenges(ref: Referee, melee: Melee) -> None:
    table = ref.table
    for piece in [piece for unit in melee.units for piece in members(table, table.pieces[unit])]:
        if Condition.DUELLING in piece.conditions and not opponent(table, melee, duellist(piece)):
            ref.clear(piece.id, Condition.DUELLING)


async def _pick(ref: Referee, side: str, kind: str, choice: Choice, challenger: Who) -> str:
    if len(choice.options) == 1:
        return choice.options[0]
    answers = [{choice.name: name} for name in choice.options]
    offer = Offer(kind, answers, args={"unit": named(challenger)}, labels=choice.labels, rule=Rule.CHALLENGE)
    return str((await ref.ask(side, offer))[choice.name])


def _is_cornered(table: Table, melee: Melee, unit: Piece) -> bool:
    """Whether a unit has no place out of the enemy's reach."""
    touching = sum(front.models for front in melee.fronts_of(unit.id))
    in_full_contact = unit.ranks == 1 and touching >= unit.models + unit.guests
    return unit.models + unit.guests == 1 or (in_full_contact and NOWHERE_TO_HIDE.in_force(table))


async def issue_challenge(ref: Referee, melee: Melee, challenger: Who) -> None:
    """Issues a challenge. Of several opponents, each in turn order may take it up."""
    table, unit = ref.table, host(ref.table, ref.table.pieces[challenger.piece])
    rivals = _duellists(table, melee, _foes_of(table, melee, unit))
    for side in table.after(unit.side or melee.side):
        own = [who for who in rivals if table.pieces[who.piece].side == side]
        if not own:
            continue
        hosts = [host(table, table.pieces[who.piece]) for who in own]
        cornered = any(_is_cornered(table, melee, piece) for piece in hosts)
        choice = _choice(DUELLIST, own, *(() if cornered else (REFUSE,)), default=option(own[0]))
        if (answer := await _pick(ref, side, ACCEPT, choice, challenger)) != REFUSE:
            rival = chosen(answer)
            if ref.rule(Rule.CHALLENGE, True, unit=named(challenger), foe=named(rival)):
                ref.record(ConditionGained(challenger.piece, Condition.DUELLING, rival.piece))
                ref.record(ConditionGained(rival.piece, Condition.DUELLING, challenger.piece))
            return
    choice = _choice(DUELLIST, rivals, default=option(rivals[0]))
    coward = chosen(await _pick(ref, unit.side or melee.side, SEND_BACK, choice, challenger))
    if not ref.rule(Rule.CHALLENGE, False, unit=named(challenger), foe=named(coward)):
        ref.record(ConditionGained(coward.piece, Condition.HIDING, until="phase"))
