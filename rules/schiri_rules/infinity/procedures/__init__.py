"""What both modes use: turns, rolls, wounds, secrets and objectives."""
