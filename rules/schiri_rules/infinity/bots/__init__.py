"""Bots that play for a scenario's objective, on the board or on a hidden one."""

from random import Random

from schiri_events.values import Mode
from schiri_rules.kernel.scenario import Strategy

from .hidden_board import HiddenBoardBot
from .screen import ScreenBot
from .tactics import Tactics


def bot(tactics: Tactics, mode: Mode, random: Random) -> Strategy:
    return ScreenBot(tactics, random) if mode == "screen" else HiddenBoardBot(tactics, random)
