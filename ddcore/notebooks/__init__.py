"""Jupyter notebooks: their cells, and their stored outputs as HTML. Nothing here runs a cell."""
