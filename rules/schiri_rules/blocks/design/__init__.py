"""What a scenario file can say. The names of these types' fields, with hyphens, are the file's keys."""
