"""The blocks and spans that tie prose to figures and computed results."""
