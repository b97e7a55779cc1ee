"""The Command phase: initiative, orders, and the moves of characters."""
