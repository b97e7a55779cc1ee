"""What both modes of play use: turns, tests, blows, casualties, flight and pursuit."""
