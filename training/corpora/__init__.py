"""Readers for public corpora, each laid out as in its upstream repository."""
