"""Where Takeback meets the world: stores, files and the command line."""
