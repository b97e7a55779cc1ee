"""The whole battle, refereed on the board."""
