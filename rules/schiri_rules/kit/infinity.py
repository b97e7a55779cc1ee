"""What the author of an Infinity scenario needs beyond the general kit. `scenario` declares one."""

from schiri_rules.infinity.battlefield import (
    army_objections,
    layout_objections,
    mirrored_table,
    room_for,
    scenario,
)
from schiri_rules.infinity.board.contact import apart
from schiri_rules.infinity.board.scene import Scene
from schiri_rules.infinity.board.terrain import CLOUD, FIXTURE, OPAQUE, TERRAIN_KINDS
from schiri_rules.infinity.bots.tactics import Tactics, Wish, nearest
from schiri_rules.infinity.game import INFINITY
from schiri_rules.infinity.happenings import (
    CountingOrders,
    Fell,
    Harming,
    Jammed,
    ObjectiveSkill,
    ObjectiveSkills,
    ObjectivesPlaced,
    Performed,
    PlacingObjectives,
    Reacting,
    Resolved,
    Resolving,
    Survivors,
    Unsure,
)
from schiri_rules.infinity.names import Effort, Phase, Rule, Skill, State
from schiri_rules.infinity.procedures.harm import set_wounds, suffer, take_out
from schiri_rules.infinity.procedures.hits import Hit
from schiri_rules.infinity.procedures.objectives import (
    Use,
    even_poses,
    long_skill,
    set_out,
    short_skill,
    specialist_effort,
    wip_terms,
)
from schiri_rules.infinity.procedures.rolling import normal_roll
from schiri_rules.infinity.screen.objectives import declarable
from schiri_rules.infinity.settings import placement
from schiri_rules.infinity.table.objectives import reportable
from schiri_rules.infinity.table.reports import both_sides_report
from schiri_rules.infinity.troops.order import Deed, Order
from schiri_rules.infinity.troops.troopers import conscious, has, is_conscious, is_marker, troopers
from schiri_rules.infinity.troops.vocabulary import SMALL_BASE, Stat, Trait, Troop, Weapon, attributes
from schiri_rules.infinity.troops.weapons import Ammo

__all__ = [
    "CLOUD",
    "FIXTURE",
    "INFINITY",
    "OPAQUE",
    "SMALL_BASE",
    "TERRAIN_KINDS",
    "Ammo",
    "CountingOrders",
    "Deed",
    "Effort",
    "Fell",
    "Harming",
    "Hit",
    "Jammed",
    "ObjectiveSkill",
    "ObjectiveSkills",
    "ObjectivesPlaced",
    "Order",
    "Performed",
    "Phase",
    "PlacingObjectives",
    "Reacting",
    "Resolved",
    "Resolving",
    "Rule",
    "Scene",
    "Skill",
    "Stat",
    "State",
    "Survivors",
    "Tactics",
    "Trait",
    "Troop",
    "Unsure",
    "Use",
    "Weapon",
    "Wish",
    "apart",
    "army_objections",
    "attributes",
    "both_sides_report",
    "conscious",
    "declarable",
    "even_poses",
    "has",
    "is_conscious",
    "is_marker",
    "layout_objections",
    "long_skill",
    "mirrored_table",
    "nearest",
    "normal_roll",
    "placement",
    "reportable",
    "room_for",
    "scenario",
    "set_out",
    "set_wounds",
    "short_skill",
    "specialist_effort",
    "suffer",
    "take_out",
    "troopers",
    "wip_terms",
]
