"""The events of Mutants & Masterminds, by topic."""
