"""The two Minesweeper problems: one click, and a whole game."""
