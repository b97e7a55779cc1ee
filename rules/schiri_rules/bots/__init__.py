"""Players that need no person: for empty seats, simulations and tests."""
