"""HTTP, the WebSocket hub, running games and the command line."""
