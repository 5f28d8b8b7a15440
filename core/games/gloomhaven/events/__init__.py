"""Gloomhaven's facts: how each is folded, and how it is told."""
