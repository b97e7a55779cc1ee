"""The rules, conditions and settings of the turn and of movement."""

from enum import StrEnum

from schiri_rules.kernel.settings import Setting


class MoveRule(StrEnum):
    ARMY = "wh.army"
    BASES = "wh.bases"
    TURN = "wh.turn"
    SIGHT = "wh.sight"
    CHARGE = "wh.charge"
    CHARGE_ZONE = "wh.charge-zone"
    ALIGN = "wh.align"
    REACT = "wh.react"
    REDIRECT = "wh.redirect"
    FAILED_CHARGE = "wh.failed-charge"
    RALLY = "wh.rally"
    COMPULSORY = "wh.compulsory"
    MOVE = "wh.move"
    MARCH = "wh.march"
    WHEEL = "wh.wheel"
    ABOUT_TURN = "wh.about-turn"
    FORMATION = "wh.formation"
    REFORM = "wh.reform"
    TERRAIN = "wh.terrain"
    SKIRMISH = "wh.skirmish"
    FLEE = "wh.flee"
    LEAVE_TABLE = "wh.leave-table"
    PURSUIT = "wh.pursuit"
    RESTRAIN = "wh.restrain"
    OVERRUN = "wh.overrun"
    JOIN = "wh.join"
    FAST_CAVALRY = "wh.fast-cavalry"
    FLY = "wh.fly"
    IMPASSE = "wh.impasse"


class Mark(StrEnum):
    """Conditions. Most last for the turn."""

    CHARGING = "charging"
    """The value is the target."""
    CHARGE_FACE = "charge-face"
    """The side of the target that the charge is bound for."""
    SPENT = "move-spent"
    """The value is the length used so far."""
    WALKED = "walked"
    """It has made its remaining move, and may still turn or change formation with what is left."""
    HALTED = "halted"
    """It moves no further this turn; the value is the rule that says so."""
    RESHAPED = "reshaped"
    """It has made the one free change of formation that loose and fast troops get."""
    NO_SHOOTING = "no-shooting"
    """The value is the rule that says so."""
    HEMMED_IN = "hemmed-in"
    """An enemy was too near for a march as the turn began."""
    JUST_FLED = "just-fled"
    EVADED = "evaded"
    """It chose to flee from a charge, and has not tried to rally since."""
    HAS_SHOT_AT_CHARGER = "stood-and-shot"
    RETURNING = "returning"
    """It pursued off the table, and may not charge in its next turn."""


class Cause(StrEnum):
    """Why a unit flees or leaves play."""

    BROKEN = "broken"
    CHARGED = "charged"
    PANIC = "panic"
    RUN_DOWN = "run-down"
    CAUGHT = "caught"
    LEFT_TABLE = "left-table"
    TRAPPED = "trapped"
    NO_ROOM = "no-room"
    WIPED_OUT = "wiped-out"
    WITHDRAWN = "withdrawn"


class Face(StrEnum):
    FRONT = "front"
    RIGHT = "right"
    REAR = "rear"
    LEFT = "left"


REDIRECTING = Setting("redirect", True, rules=(MoveRule.REDIRECT,))
FLEEING_BAR_MARCH = Setting("fleeing-bar-march", False, rules=(MoveRule.MARCH,))
FRONTAGE_STEP = Setting("frontage-step", 5, least=1, most=20, rules=(MoveRule.FORMATION,))
SETTINGS = (REDIRECTING, FLEEING_BAR_MARCH, FRONTAGE_STEP)
