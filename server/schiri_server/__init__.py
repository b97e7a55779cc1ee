"""HTTP, the WebSocket hub, running games and the command line."""

from pathlib import Path

import schiri_rules  # noqa: F401  It keeps this package's old module names importable too.

STATIC = Path(__file__).parent / "static"
"""The built browser client."""
