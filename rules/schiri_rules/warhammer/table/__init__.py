"""Play with miniatures: the players' reports, and calculators."""
