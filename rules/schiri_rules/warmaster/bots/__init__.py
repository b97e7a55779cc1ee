"""Bots that play for a scenario's objective."""
