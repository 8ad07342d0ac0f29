"""Corpus readers, losses and the trainer. These need the `[torch]` extra."""
