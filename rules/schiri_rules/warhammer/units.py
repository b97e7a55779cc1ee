"""What a unit is, read off the table: its stats, strength, ranks, leaders and special rules."""

from schiri_events.values import INCH, Piece, Profile, Side
from schiri_projections.table import Table
from schiri_rules.kernel.settings import value_of

from .house_rules import SWARM_STRENGTH
from .vocabulary import EDITION, SEVENTH, Condition, Kind, Role, Slot, Stat, Trait, Troop

HIGHEST_STAT = 10
MOST_RANKS = 3
_STRENGTH: dict[str, int] = {
    Troop.CAVALRY: 2,
    Troop.LARGE_INFANTRY: 3,
    Troop.CHARIOT: 4,
    Troop.WAR_MACHINE: 3,
}
_CARRIERS = (Troop.MONSTER, Troop.CHARIOT)


def seventh(table: Table) -> bool:
    return table.settings.get(EDITION) == SEVENTH


def is_character(profile: Profile) -> bool:
    return profile.slot in (Slot.HERO, Slot.LORD)


def kind_of(profile: Profile) -> Kind:
    return Kind.CHARACTER if is_character(profile) else Kind.UNIT


def part(profile: Profile, role: Role) -> Profile | None:
    for line in profile.parts:
        if line.slot == role:
            return line
    return None


def ridden(profile: Profile) -> Profile | None:
    """The monster or chariot under a rider, which has wounds of its own."""
    mount = part(profile, Role.MOUNT)
    return mount if mount and mount.troop in _CARRIERS else None


def champion(piece: Piece) -> Profile | None:
    return None if Condition.CHAMPION_SLAIN in piece.conditions else part(piece.profile, Role.CHAMPION)


def crew_left(piece: Piece) -> int:
    crew = part(piece.profile, Role.CREW)
    return crew.models - int(piece.conditions.get(Condition.CREW_LOST, 0)) if crew else 0


def characters_in(table: Table, unit: Piece) -> list[Piece]:
    if not unit.guests:
        return []
    return [piece for piece in table.carried_by(unit.id) if piece.kind == Kind.CHARACTER]


def members(table: Table, unit: Piece) -> list[Piece]:
    """The unit and the characters who have joined it."""
    return [unit, *characters_in(table, unit)]


def host(table: Table, piece: Piece) -> Piece:
    """The unit that a character has joined, else the piece itself."""
    return table.pieces[piece.carrier] if piece.carrier else piece


def units_of(table: Table, side: Side | None) -> list[Piece]:
    """A side's units and lone characters in play."""
    return [p for p in table.pieces.values() if p.side == side and p.removed is None and p.carrier is None]


def is_fleeing(piece: Piece) -> bool:
    return Condition.FLEEING in piece.conditions


def stat_change(stat: str) -> str:
    """The condition that holds what spells add to a stat."""
    return f"changed-{stat}"


def stat(piece: Piece, name: Stat, line: Profile | None = None) -> int:
    """A stat of the piece, or of one of its parts, as spells have left it."""
    value = (line or piece.profile).stats.get(name, 0)
    change = piece.conditions.get(stat_change(name)) if piece.conditions else None
    return max(1, min(HIGHEST_STAT, value + int(change))) if change and value else value


def has(piece: Piece, trait: Trait) -> bool:
    """Whether the model, or what it rides, has a special rule."""
    profile = piece.profile
    if trait in profile.traits:
        return True
    for line in profile.parts:  # noqa: SIM110 - much quicker than any()
        if trait in line.traits and line.slot == Role.MOUNT:
            return True
    return False


def skirmishes(piece: Piece) -> bool:
    """Skirmishers, flying units, and lone characters on foot."""
    if piece.kind == Kind.CHARACTER:
        return piece.profile.troop == Troop.INFANTRY
    return has(piece, Trait.SKIRMISHER) or (has(piece, Trait.FLY) and piece.profile.models > 1)


def model_strength(table: Table, profile: Profile) -> int:
    if stated := profile.stats.get(Stat.UNIT_STRENGTH):
        return stated
    if mount := ridden(profile):
        return model_strength(table, mount) + 1
    if profile.troop == Troop.MONSTER:
        return profile.stats.get(Stat.W, 1)
    if profile.troop == Troop.SWARM:
        return int(value_of(table, SWARM_STRENGTH))
    return _STRENGTH.get(profile.troop, 1)


def unit_strength(table: Table, unit: Piece) -> int:
    """With the characters who have joined it; 0 once it has left play."""
    if unit.removed:
        return 0
    if unit.profile.troop == Troop.WAR_MACHINE and seventh(table):
        own = crew_left(unit)
    else:
        own = unit.models * model_strength(table, unit.profile)
    return own + sum(model_strength(table, hero.profile) for hero in characters_in(table, unit))


def movement(table: Table, unit: Piece) -> int:
    """The slowest model's M, in inches. A war machine moves as its crew does."""
    crew = part(unit.profile, Role.CREW) if unit.profile.troop == Troop.WAR_MACHINE else None
    return min([stat(unit, Stat.M, crew), *(stat(hero, Stat.M) for hero in characters_in(table, unit))])


def allowance(table: Table, unit: Piece) -> int:
    """A normal move, as a length."""
    return movement(table, unit) * INCH


def own_leadership(piece: Piece) -> int:
    """The best among a piece's riders, crew and champion. Mounts have no say."""
    hiding = Condition.HIDING in piece.conditions
    if hiding and piece.kind == Kind.CHARACTER:
        return 0
    lines = (piece.profile, part(piece.profile, Role.CREW), None if hiding else champion(piece))
    return max(stat(piece, Stat.LD, line) for line in lines if line)


def leadership(table: Table, unit: Piece) -> int:
    """The best in the unit. `leadership.leadership_test` adds the general's, where it reaches."""
    return max(own_leadership(piece) for piece in members(table, unit))


def general_of(table: Table, side: Side | None) -> Piece | None:
    """The character whom the list names, else the first with the highest Leadership; dead or alive."""
    army = [p for p in table.pieces.values() if p.side == side]
    heroes = [p for p in army if is_character(p.profile)]
    named = [p for p in army if Condition.GENERAL in p.conditions]
    named += [p for p in heroes if Trait.GENERAL in p.profile.traits]
    return named[0] if named else max(heroes, key=lambda p: p.profile.stats.get(Stat.LD, 0), default=None)


def lives(character: Piece) -> bool:
    """A monster that has lost its rider is still in play, but no longer a character."""
    return character.removed is None and is_character(character.profile)


def frontage(unit: Piece) -> int:
    return max(1, min(unit.files, unit.models + unit.guests))


def rank_bonus(table: Table, unit: Piece, absent: int = 0) -> int:
    """For the ranks behind the first that are wide enough, less `absent` models."""
    least = 5 if seventh(table) else 4
    if unit.files < least or skirmishes(unit) or has(unit, Trait.FAST_CAVALRY):
        return 0
    full, rest = divmod(unit.models + unit.guests - absent, unit.files)
    return max(0, min(MOST_RANKS, full + (rest >= least) - 1))


def starting_files(profile: Profile, shoots: bool = False) -> int:
    """Five wide; riders, large troops and those who shoot stand in one rank of up to twelve."""
    one_rank = shoots or profile.troop != Troop.INFANTRY
    if Trait.SKIRMISHER not in profile.traits and one_rank and profile.models <= 12:
        return max(1, profile.models)
    return max(1, min(profile.models, 5 if profile.models <= 30 else 8))


def has_standard(piece: Piece) -> bool:
    return Trait.STANDARD in piece.profile.traits and Condition.STANDARD_LOST not in piece.conditions


def is_frenzied(piece: Piece) -> bool:
    return Trait.FRENZY in piece.profile.traits and Condition.FRENZY_LOST not in piece.conditions


def is_unbreakable(piece: Piece) -> bool:
    swarm = piece.profile.troop == Troop.SWARM
    return swarm or Trait.UNBREAKABLE in piece.profile.traits or Condition.GUARDING in piece.conditions


def causes_terror(table: Table, unit: Piece) -> bool:
    return any(has(piece, Trait.TERROR) for piece in members(table, unit))


def causes_fear(table: Table, unit: Piece) -> bool:
    frightful = (Trait.FEAR, Trait.TERROR, Trait.UNDEAD)
    return any(has(piece, trait) for piece in members(table, unit) for trait in frightful)
