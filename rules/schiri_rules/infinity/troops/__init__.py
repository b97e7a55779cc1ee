"""What a model is and carries, and what it can declare."""
