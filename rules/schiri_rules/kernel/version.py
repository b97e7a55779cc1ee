"""The version of the rules, which every record names."""

RULES = 1
"""Raised by every release that changes what a rule records."""
