"""Example scripts. They ship in the package, so that `takeback demo` works anywhere."""
