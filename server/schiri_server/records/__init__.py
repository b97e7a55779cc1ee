"""What is made of stored games: archives, reports, results, the game list, and copies of a store."""
