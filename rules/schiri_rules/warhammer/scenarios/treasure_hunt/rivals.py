"""What changes with more than two players: who fights, who pursues, and who dispels."""

from collections.abc import Iterator

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Piece, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.offers import odds
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ...board.contact import close_in, nearest
from ...happenings import ChoosingDispeller, ChoosingPursuers, DustSettled, FightBegins, FirstRoundWeapons
from ...names import Condition
from ...procedures.leadership import leadership_test, pass_chance
from ...procedures.pursuit import can_pursue, must_pursue
from ...procedures.rolling import pick
from ...troops.units import host, is_fleeing
from .terms import ANY_LINK, CLOSE_IN, MUST_TEST, TWO_TARGETS, Clause

TRY, STAY = "test-to-pursue", "stay"

rules = Rulebook()


@rules.on(FightBegins)
async def say_who_fights(ref: Referee, fight: FightBegins) -> None:
    units = [ref.table.pieces[piece] for piece in fight.units]
    own = [unit.id for unit in units if unit.side == fight.side]
    fighting = tuple(unit.id for unit in units if unit.id in own or any(foe in own for foe in unit.engaged))
    if fighting:
        ref.rule(Clause.WHO_FIGHTS, True, side=fight.side, units=fighting)


def _steady(table: Table, pieces: tuple[PieceId, ...]) -> list[Piece]:
    return [unit for piece in pieces if not (unit := table.pieces[piece]).removed and not is_fleeing(unit)]


def _bystanders(table: Table, choice: ChoosingPursuers) -> list[Piece]:
    """The steady enemies of the fleeing unit that touch it or one of its opponents."""
    linked = (*choice.foes, *(other for foe in choice.foes for other in choice.contacts[foe]))
    pieces = tuple(dict.fromkeys((*linked, *choice.contacts) if ANY_LINK.of(table) else linked))
    return [unit for unit in _steady(table, pieces) if unit.side != table.pieces[choice.piece].side]


def _from_active(table: Table) -> list[Side]:
    return [table.active, *table.after(table.active)] if table.active else []


@rules.on(ChoosingPursuers)
async def pursuit_among_three(ref: Referee, choice: ChoosingPursuers) -> None:
    table, foes = ref.table, _steady(ref.table, choice.foes)
    if not foes or len({unit.side for unit in _bystanders(table, choice)}) < 2:
        return
    entitled = next(side for side in _from_active(table) if any(foe.side == side for foe in foes))
    side = ref.rule(Clause.PURSUIT, entitled, fleeing=choice.piece, units=tuple(foe.id for foe in foes))
    choice.pursuers = ()
    for foe in foes:
        if foe.id in choice.settled:
            continue
        tries = foe.side == side and can_pursue(ref, foe) and await _wants_to_pursue(ref, foe, choice.piece)
        if tries and await leadership_test(ref, foe.id, Clause.PURSUIT, fleeing=choice.piece):
            choice.pursuers += (foe.id,)
        else:
            choice.stayers += (foe.id,)
            choice.distracted += (foe.id,) if tries else ()


async def _wants_to_pursue(ref: Referee, unit: Piece, fleeing: PieceId) -> bool:
    options = [TRY] if MUST_TEST.of(ref.table) or must_pursue(unit) else [TRY, STAY]
    chance = odds(Text("hunt.odds-to-pursue"), pass_chance(ref.table, unit))
    kind, rule = "hunt.pursue", Clause.PURSUIT
    return (
        await pick(
            ref, owner(unit), kind, options, rule, unit.id, odds=(chance,), unit=unit.id, fleeing=fleeing
        )
        == TRY
    )


@rules.on(DustSettled)
async def turn_on_the_third(ref: Referee, settled: DustSettled) -> None:
    for piece in settled.choice.distracted:
        unit, order = ref.table.pieces[piece], _from_active(ref.table)
        thirds = [third for third in _bystanders(ref.table, settled.choice) if third.side != unit.side]
        thirds = [third for third in thirds if third.id in unit.engaged] or thirds
        if not thirds or not _steady(ref.table, (piece,)):
            continue
        thirds.sort(key=lambda third: order.index(owner(third)))
        third = ref.table.pieces[await nearest(ref, unit, [third.id for third in thirds])]
        if third.id in unit.engaged or (CLOSE_IN.of(ref.table) and await close_in(ref, unit, third)):
            await _attack(ref, piece, third.id)
        else:
            ref.rule(Clause.THIRD_PARTY, "out-of-reach", unit=third.id, attacker=piece)


async def _attack(ref: Referee, attacker: PieceId, third: PieceId) -> None:
    ready = await leadership_test(ref, third, Clause.THIRD_PARTY, attacker=attacker)
    for piece in attacker, third:
        ref.clear(piece, Condition.CHARGED, Condition.STRIKES_FIRST)
    if not ready:
        ref.record(ConditionGained(attacker, Condition.STRIKES_FIRST, third))
    if ref.rule(Clause.NO_FIRST_ROUND_WEAPONS, True, units=(attacker, third)):
        ref.record(ConditionGained(attacker, Condition.NO_FIRST_ROUND, third))
        ref.record(ConditionGained(third, Condition.NO_FIRST_ROUND, attacker))


@rules.on(FirstRoundWeapons)
async def no_first_round_weapons(ref: Referee, weapons: FirstRoundWeapons) -> None:
    if Condition.NO_FIRST_ROUND in host(ref.table, ref.table.pieces[weapons.piece]).conditions:
        weapons.allowed = not ref.rule(Clause.NO_FIRST_ROUND_WEAPONS, True, units=(weapons.piece,))


@rules.on(ChoosingDispeller)
async def one_opponent_dispels(ref: Referee, spell: ChoosingDispeller) -> None:
    others = ref.table.after(spell.side)
    owners = [side for side in dict.fromkeys(spell.targets) if side in others]
    if TWO_TARGETS.of(ref.table) == TWO_TARGETS.default:
        owners.sort(key=others.index)
    if owners:
        verdict = ref.rule(Clause.DISPEL_TARGET, owners[0], caster=spell.side, targets=tuple(owners))
    elif others:
        verdict = ref.rule(Clause.DISPEL_GENERAL, others[0], caster=spell.side, order=tuple(others))
    else:
        return
    spell.dispeller = verdict if verdict in others else (owners or others)[0]


@rules.status
def who_counts_as_charging(situation: Situation) -> Iterator[Text]:
    for piece in situation.table.pieces.values():
        if (target := piece.conditions.get(Condition.STRIKES_FIRST)) in piece.engaged:
            yield Text("hunt.status-strikes-first", {"unit": piece.id, "target": target})
