"""The built-in rule sets, one folder each. They are found through entry points, not imports."""
