"""HTTP, the WebSocket hub, running games and the command line."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
"""The built browser client."""
