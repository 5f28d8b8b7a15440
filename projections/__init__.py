"""Pure folds of a log: its states, its story and its verification."""
