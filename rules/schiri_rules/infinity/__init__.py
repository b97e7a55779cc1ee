"""Infinity, second edition, with the three Last Man Standing scenarios."""
