"""The Shooting phase: volleys, spells and drive-backs."""
