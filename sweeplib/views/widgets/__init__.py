"""Views in which a click runs Python, so they need a kernel."""
