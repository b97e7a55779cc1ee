"""What a unit is, read off the table: its stats, strength, ranks, leaders and special rules."""

from schiri_events.values import INCH, Piece, Profile, Side
from schiri_projections.table import Table

from ..mends import BEARER_IS_NO_GENERAL, FEAR_BY_MODELS
from ..names import Condition
from ..settings import EDITION_PLAYED, SEVENTH, SWARM_STRENGTH
from .profiles import CAUSES_TERROR, nature_of
from .vocabulary import Kind, Slot, Stat, Trait, Troop

HIGHEST_STAT = 10
MOST_RANKS = 3
SHELTERING_TROOPERS = 5
"""So many hide a character from shots."""
_CHARACTER_SLOTS = (Slot.HERO, Slot.LORD)


def seventh(table: Table) -> bool:
    return EDITION_PLAYED.of(table) == SEVENTH


def is_character(profile: Profile) -> bool:
    return profile.slot in _CHARACTER_SLOTS


def kind_of(profile: Profile) -> Kind:
    return Kind.CHARACTER if is_character(profile) else Kind.UNIT


def champion(piece: Piece) -> Profile | None:
    if not piece.profile.parts or Condition.CHAMPION_SLAIN in piece.conditions:
        return None
    return nature_of(piece.profile).champion


def crew_left(piece: Piece) -> int:
    nature, lost = nature_of(piece.profile), int(piece.conditions.get(Condition.CREW_LOST, 0))
    return nature.crew.models + nature.mates - lost if nature.crew else 0


def mates_left(piece: Piece) -> int:
    """A crew's second kind is the last to fall."""
    return min(nature_of(piece.profile).mates, crew_left(piece))


def characters_in(table: Table, unit: Piece) -> list[Piece]:
    if not unit.guests:
        return []
    return [p for p in table.carried_by(unit.id) if p.kind == Kind.CHARACTER]


def members(table: Table, unit: Piece) -> list[Piece]:
    """The unit and the characters who have joined it."""
    return [unit, *characters_in(table, unit)]


def host(table: Table, piece: Piece) -> Piece:
    """The unit that a character has joined, else the piece itself."""
    return table.pieces[piece.carrier] if piece.carrier else piece


def units_of(table: Table, side: Side | None) -> list[Piece]:
    """A side's units and lone characters in play."""
    return [p for p in table.pieces_of(side) if p.carrier is None]


def having(table: Table, *conditions: str) -> list[Piece]:
    """The pieces, in play or not, that have any of the conditions."""
    wanted = frozenset(conditions)
    return [p for p in table.pieces.values() if p.conditions and not wanted.isdisjoint(p.conditions)]


def is_fleeing(piece: Piece) -> bool:
    return Condition.FLEEING in piece.conditions


def stat_change(stat: Stat) -> str:
    """The condition that holds what spells add to a stat."""
    return f"changed-{stat}"


def stat(piece: Piece, name: Stat, line: Profile | None = None) -> int:
    """A stat of the piece, or of one of its parts, as spells have left it."""
    value = (line or piece.profile).stats.get(name, 0)
    change = piece.conditions.get(stat_change(name))
    return max(1, min(HIGHEST_STAT, value + int(change))) if change and value else value


def has(piece: Piece, trait: Trait) -> bool:
    """Whether the model, or what it rides, has a special rule."""
    return trait in nature_of(piece.profile).traits


def skirmishes(piece: Piece) -> bool:
    """Whether a piece moves loosely: skirmishers, flying units, and lone characters on foot."""
    if piece.kind == Kind.CHARACTER:
        return piece.profile.troop == Troop.INFANTRY
    return nature_of(piece.profile).loose


def model_strength(table: Table, profile: Profile) -> int:
    strength = nature_of(profile).strength
    return SWARM_STRENGTH.of(table) if strength is None else strength


def unit_strength(table: Table, unit: Piece) -> int:
    """A unit's strength, with the characters who have joined it. It is 0 once the unit has left play."""
    if unit.removed:
        return 0
    nature = nature_of(unit.profile)
    if nature.machine and seventh(table):
        strength = crew_left(unit)
    else:
        strength = unit.models * (nature.strength or model_strength(table, unit.profile))
    for hero in characters_in(table, unit):
        strength += model_strength(table, hero.profile)
    return strength


def movement(table: Table, unit: Piece) -> int:
    """The slowest model's M, in inches. A war machine moves as its crew does."""
    profile = unit.profile
    slowest = stat(unit, Stat.M, nature_of(profile).crew if profile.troop == Troop.WAR_MACHINE else None)
    for hero in characters_in(table, unit):
        slowest = min(slowest, stat(hero, Stat.M))
    return slowest


def allowance(table: Table, unit: Piece) -> int:
    """A normal move, as a length."""
    return movement(table, unit) * INCH


def own_leadership(piece: Piece) -> int:
    """The best Leadership among a piece's riders, crew, handlers and champion. Mounts do not count."""
    hiding = Condition.HIDING in piece.conditions
    if hiding and piece.kind == Kind.CHARACTER:
        return 0
    best, nature = stat(piece, Stat.LD), nature_of(piece.profile)
    for line in nature.crew, None if hiding else champion(piece), *nature.fellows:
        if line:
            best = max(best, stat(piece, Stat.LD, line))
    return best


def leadership(table: Table, unit: Piece) -> int:
    """The best Leadership in a unit. `leadership_test` also considers the general's."""
    return max(map(own_leadership, members(table, unit)))


def general_of(table: Table, side: Side | None) -> Piece | None:
    """The character whom the list names, else the first with the highest Leadership; dead or alive."""
    for piece in table.pieces.values():
        if piece.side == side and Condition.GENERAL in piece.conditions:
            return piece
    heroes = [p for p in table.pieces.values() if p.side == side and is_character(p.profile)]
    named = [p for p in heroes if Trait.GENERAL in p.profile.traits]
    if BEARER_IS_NO_GENERAL.in_force(table):
        heroes = [p for p in heroes if Trait.BATTLE_STANDARD not in p.profile.traits]
    return named[0] if named else max(heroes, key=lambda p: p.profile.stats.get(Stat.LD, 0), default=None)


def lives(character: Piece) -> bool:
    """Whether a character is alive. A monster that has lost its rider is in play, but does not count."""
    return character.removed is None and is_character(character.profile)


def frontage(unit: Piece) -> int:
    places = unit.models + unit.guests
    return (unit.files if unit.files < places else places) or 1


def rank_bonus(table: Table, unit: Piece, absent: int = 0) -> int:
    """The bonus for ranks behind the first that are wide enough. `absent` models are left out."""
    least = 5 if seventh(table) else 4
    if unit.files < least or skirmishes(unit) or has(unit, Trait.FAST_CAVALRY):
        return 0
    full, rest = divmod(unit.models + unit.guests - absent, unit.files)
    return max(0, min(MOST_RANKS, full + (rest >= least) - 1))


def starting_files(profile: Profile, shoots: bool = False) -> int:
    """A unit's first width: five, but one rank of up to twelve for riders, large troops and shooters."""
    one_rank = shoots or profile.troop != Troop.INFANTRY
    if Trait.SKIRMISHER not in profile.traits and one_rank and profile.models <= 12:
        return max(1, profile.models)
    return max(1, min(profile.models, 5 if profile.models <= 30 else 8))


def has_standard(piece: Piece) -> bool:
    return Trait.STANDARD in piece.profile.traits and Condition.STANDARD_LOST not in piece.conditions


def is_frenzied(piece: Piece) -> bool:
    return Trait.FRENZY in piece.profile.traits and Condition.FRENZY_LOST not in piece.conditions


def stature(profile: Profile) -> int:
    """How large a model is as a target: on foot, on a steed, on a monster's base, or a large target."""
    if nature_of(profile).large:
        return 3
    return {Troop.INFANTRY.value: 0, Troop.SWARM.value: 0, Troop.CAVALRY.value: 1}.get(profile.troop, 2)


def is_unbreakable(piece: Piece) -> bool:
    swarm = piece.profile.troop == Troop.SWARM
    return swarm or Trait.UNBREAKABLE in piece.profile.traits or Condition.GUARDING in piece.conditions


def dread_of(table: Table, unit: Piece) -> int:
    """How frightening a unit is with its characters: 0, `CAUSES_FEAR` or `CAUSES_TERROR`."""
    return max(nature_of(piece.profile).dread for piece in members(table, unit))


def nerve_of(table: Table, unit: Piece) -> int:
    """The dread that a unit can bear. A frightening character does not lend it his."""
    return nature_of(unit.profile).dread if FEAR_BY_MODELS.in_force(table) else dread_of(table, unit)


def fearsome_strength(table: Table, unit: Piece) -> int:
    """The strength of a unit that causes fear, or else of those characters in it who do."""
    if nature_of(unit.profile).dread or not FEAR_BY_MODELS.in_force(table):
        return unit_strength(table, unit)
    heroes = (hero.profile for hero in characters_in(table, unit))
    return sum(model_strength(table, hero) for hero in heroes if nature_of(hero).dread)


def causes_terror(table: Table, unit: Piece) -> bool:
    return dread_of(table, unit) == CAUSES_TERROR


def causes_fear(table: Table, unit: Piece) -> bool:
    return dread_of(table, unit) > 0


def is_free(unit: Piece) -> bool:
    return not unit.engaged and not is_fleeing(unit)
