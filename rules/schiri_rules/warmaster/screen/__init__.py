"""The battle on screen, where the board is the truth."""
