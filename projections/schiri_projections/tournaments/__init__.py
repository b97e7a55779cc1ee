"""The fold of a tournament's events."""
