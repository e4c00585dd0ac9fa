"""GitHub's Markdown, and the hooks through which the other folders add to it."""
