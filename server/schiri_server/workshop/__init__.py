"""Scenario files on a server: keeping those that are uploaded, and the routes of the client's workshop."""
