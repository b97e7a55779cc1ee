"""Play on screen: deployment and the phases of a turn."""
