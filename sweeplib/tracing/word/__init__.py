"""Phase 3: put changes and values into words."""
