"""The moves that several phases make."""
