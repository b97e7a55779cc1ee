"""What can happen in a tournament. Its record is a hash chain of its own, apart from those of its games."""
