"""The magic phase."""
