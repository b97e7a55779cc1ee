"""With real miniatures: the players fight with their own dice, and report what a scenario cares about."""
