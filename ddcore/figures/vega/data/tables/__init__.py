"""Reads CSV and TSV files as spreadsheets and people write them."""
