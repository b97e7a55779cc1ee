"""What can be read off the board: terrain, formations, sight, cover and the room to move."""
