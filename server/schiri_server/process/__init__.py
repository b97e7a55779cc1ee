"""The server as a process: its listener, its settings, its log and its metrics."""
