"""Find a small case that a solution gets wrong, name the mistake, and show where it happens."""
