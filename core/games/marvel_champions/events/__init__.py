"""The events of Marvel Champions, by topic."""
