"""Sight, walking and templates among round bases and upright scenery.

Points are complex numbers here: an order asks for hundreds of sight lines, too many for a call into shapely
each.
"""
