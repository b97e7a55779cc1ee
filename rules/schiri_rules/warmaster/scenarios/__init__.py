"""A folder for each scenario."""
