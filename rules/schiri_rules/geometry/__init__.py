"""Measuring on the table. Positions are whole numbers; only work in between uses floats."""
