"""Where things stand: terrain, sight, contact, and the ways that a unit can go."""
