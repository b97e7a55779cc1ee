"""The Combat phase: blows, retreats, and what the winners do next."""
