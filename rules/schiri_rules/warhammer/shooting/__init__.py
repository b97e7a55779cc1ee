"""Shots and war machines."""
