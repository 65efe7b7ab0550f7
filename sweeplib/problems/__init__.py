"""The seven problems, each one value."""
