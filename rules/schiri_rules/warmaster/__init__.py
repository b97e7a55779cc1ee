"""Warmaster: the battle, the Battlefields terrain and its four scenarios."""
