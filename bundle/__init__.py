"""The zip for Windows."""
