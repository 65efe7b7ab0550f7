"""Pictures, animations and widgets. Everything here is drawn from a board or a trace."""
