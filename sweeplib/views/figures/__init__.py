"""Pictures and animations, made of ordinary matplotlib artists."""
