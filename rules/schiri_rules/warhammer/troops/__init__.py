"""What troops are: their words, profiles, weapons and dice, and how a piece is read."""
