"""Flood fill and graph search, taught through Minesweeper."""

from .engine.problems import min_clicks, play_minesweeper, random_board, update_board
from .engine.solutions import STRATEGIES

updateBoard = update_board
playMinesweeper = play_minesweeper
