"""Moving on screen: remaining moves, charges, flight and pursuit."""
