"""Warhammer Fantasy Battles, 6th and 7th edition. `game` puts the parts together."""
