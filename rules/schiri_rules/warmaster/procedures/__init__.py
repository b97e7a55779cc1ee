"""What both modes use: setting up, turns, orders, casualties and the score."""
