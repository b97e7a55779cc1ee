"""Folds of events. Nothing here runs a rule."""
