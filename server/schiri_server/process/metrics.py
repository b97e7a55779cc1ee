"""What `/metrics` reports: totals only, nothing of any one game."""

from prometheus_client import Counter, Gauge, Histogram

ACTIONS = Counter("schiri_actions", "Actions that were committed, taking a seat included")
REFUSALS = Counter("schiri_refusals", "Frames that were refused")
CONFLICTS = Counter("schiri_conflicts", "Commits that lost a race with another server")
STORAGE_FAILURES = Counter("schiri_storage_failures", "Commits that the database did not take")
ERRORS = Counter("schiri_errors", "Faults of Schiri's own")
DROPPED = Counter("schiri_sockets_dropped", "Sockets that were cut for not reading")
SOCKETS = Gauge("schiri_sockets", "Open sockets")
GAMES = Gauge("schiri_games_in_memory", "Games in memory")
COMMIT_SECONDS = Histogram(
    "schiri_commit_seconds",
    "How long a group commit took",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
