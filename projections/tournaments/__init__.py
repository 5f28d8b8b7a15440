"""Folds of a tournament's log: its state, its reports, its audit and a call's incident page."""
