"""The rules, the strategies and the two problems. Standard library only."""
