"""Adjudication: people, pairings, calls, rulings, penalties and appeals."""
