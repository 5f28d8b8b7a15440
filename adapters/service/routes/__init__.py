"""Importing these registers their operations."""

from . import about, games, playing, proof, reading, seats, tournaments

__all__ = ["about", "games", "playing", "proof", "reading", "seats", "tournaments"]
