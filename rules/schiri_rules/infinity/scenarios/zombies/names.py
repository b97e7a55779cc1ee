"""The ids of the scenario's clauses, and the words that its events use."""

from enum import StrEnum

SCIENTIST, INFECTED = "scientist", "infected"
"""Kinds of piece."""
RESISTANCE = "resistance"
"""A scientist's WIP as it stands now."""
PARDONED, RESCUED = "pardoned", "rescued"
"""`RESCUED` holds the side that did it."""
TURNED = "turned"
"""Why a scientist was removed that has become an infected."""
ADVANCE, PHASE = "zombies.advance", "infected"
"""The task and the phase in which the infected act. Each mode has its own worker for the task."""


class Clause(StrEnum):
    SETUP = "zombies.setup"
    PERSUADE = "zombies.persuade"
    WHO_PERSUADES = "zombies.who-persuades"
    ESCORT = "zombies.escort"
    VIRUS = "zombies.virus"
    FREE_ATTACK = "zombies.free-attack"
    DOCTOR = "zombies.doctor"
    PROTECTED = "zombies.protected"
    INFECTED = "zombies.infected"
    ADVANCE = "zombies.advance"
    COORDINATED = "zombies.coordinated"
    CONTAGION = "zombies.contagion"
    ARO = "zombies.aro"
    SCORE_RESCUE = "zombies.score-rescue"
    SCORE_SCIENTIST = "zombies.score-scientist"
    SCORE_INFECTED = "zombies.score-infected"
