"""The phases of a game, and those of a turn in their order."""

DEPLOYMENT = "deployment"
START = "start"
CHARGES = "charges"
MOVEMENT = "movement"
MAGIC = "magic"
SHOOTING = "shooting"
COMBAT = "combat"
TURN = (START, CHARGES, MOVEMENT, MAGIC, SHOOTING, COMBAT)

WHOLE_TURN = "whole-turn"
"""At the table a turn is not divided: the players keep track of its phases."""
