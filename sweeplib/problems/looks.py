"""What the values in each problem's grid stand for. Views turn these words into pictures."""

from ..tracing.stage import Look

MINESWEEPER: Look = {
    **{"E": "hidden", "M": "hidden mine", "B": "blank", "X": "revealed mine"},
    **{"#": "hidden", "0": "blank", "*": "revealed mine"},
    **dict.fromkeys("12345678", "digit"),
}
ISLANDS: Look = {"1": "land", "0": "water", 1: "land", 0: "water"}
ORANGES: Look = {0: "empty", 1: "fresh", 2: "rotten"}
MAZE: Look = {0: "open", 1: "blocked"}
REGIONS: Look = {"O": "open", "X": "wall"}
