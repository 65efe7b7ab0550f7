"""Watch any solution run, and record what it does. Standard library only."""
