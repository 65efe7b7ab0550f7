"""The ten problems, each one value."""
