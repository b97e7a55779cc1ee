"""The ids of the scenario's clauses, and the words that its events use."""

from enum import StrEnum

BUNKER, GAS = "bunker", "gas"
"""Kinds of piece."""
TRAPPED, SHUT, OPEN = "trapped", "shut", "open"
"""A bunker has one of these conditions."""
SHELTERED = "sheltered"
"""Why a model was removed; as a condition, it holds the bunker."""
DRIFT, PHASE = "bunkers.drift", "gas"
"""The task and the phase in which the gas moves."""


class Clause(StrEnum):
    SETUP = "bunkers.setup"
    TRAP = "bunkers.trap"
    OPEN = "bunkers.open"
    CLOSE = "bunkers.close"
    INSIDE = "bunkers.inside"
    LIEUTENANT = "bunkers.lieutenant"
    NO_IMPETUOUS = "bunkers.no-impetuous"
    GAS_DRIFT = "bunkers.gas-drift"
    GAS_DAMAGE = "bunkers.gas-damage"
    GAS_CAMOUFLAGE = "bunkers.gas-camouflage"
    SCORE = "bunkers.score"
