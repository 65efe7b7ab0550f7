"""Views that are HTML with their data inside, so they need no kernel once they are drawn."""
