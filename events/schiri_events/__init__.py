"""What can happen in a game, and how it is chained, sealed and stored."""
