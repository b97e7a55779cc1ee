"""Charges, compulsory moves and remaining moves."""
