"""Tournaments on the server: their streams, their games, their routes and their files."""
