"""Derives the tables that the repair of names and postcodes reads."""
