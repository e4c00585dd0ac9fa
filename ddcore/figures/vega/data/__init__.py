"""A chart's data: reading, checking and shrinking it."""
