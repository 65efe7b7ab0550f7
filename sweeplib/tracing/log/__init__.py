"""Phase 1: run the code, and log what changed. Values stay as the code holds them."""
