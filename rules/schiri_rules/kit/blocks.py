"""The blocks of a scenario file, for authors who write Python. `scenario_from` declares a scenario."""

from schiri_rules.blocks import ScenarioError, read_scenario, scenario_from
from schiri_rules.blocks.design.actions import Interaction, Limit, Outcome, Roll
from schiri_rules.blocks.design.frame import (
    Armies,
    Battlefield,
    DeploymentZone,
    Design,
    Ending,
    Quota,
    Scenery,
    Setup,
)
from schiri_rules.blocks.design.objectives import Appears, Area, Carry, Hold, Marker, Moves, Site, State
from schiri_rules.blocks.design.scoring import Bracket, Score, Track
from schiri_rules.blocks.design.troops import Harm, Who
from schiri_rules.blocks.reading import read_design

__all__ = [
    "Appears",
    "Area",
    "Armies",
    "Battlefield",
    "Bracket",
    "Carry",
    "DeploymentZone",
    "Design",
    "Ending",
    "Harm",
    "Hold",
    "Interaction",
    "Limit",
    "Marker",
    "Moves",
    "Outcome",
    "Quota",
    "Roll",
    "ScenarioError",
    "Scenery",
    "Score",
    "Setup",
    "Site",
    "State",
    "Track",
    "Who",
    "read_design",
    "read_scenario",
    "scenario_from",
]
