"""Time, memory and queries."""
