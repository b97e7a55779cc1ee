"""The HTTP routes and the socket's endpoint."""
