"""The mistakes that have names. A nudge says where to look, and leaves the fix to the learner."""

from typing import NamedTuple


class Mistake(NamedTuple):
    symptom: str
    nudge: str


MISTAKES = {
    "returns-nothing": Mistake(
        "The function returns None.",
        "Follow this case to the last line that runs. What does the caller get back?",
    ),
    "mine-not-exploded": Mistake(
        "A clicked mine stays hidden.",
        "A click can land on two kinds of cell. What do the rules say about the other kind?",
    ),
    "digit-not-text": Mistake(
        "A count is stored as a number, on a board that holds text.",
        "The two boards may print alike. What type does every other cell have?",
    ),
    "zero-not-blank": Mistake(
        "A cell that touches no mine shows a zero.",
        "Look at the letters that a board may hold. Is zero among them?",
    ),
    "no-cascade": Mistake(
        "Only the clicked cell opens.",
        "A blank says that all its neighbors are safe. What should happen to them?",
    ),
    "border-left-hidden": Mistake(
        "The blanks open, but the digits around them do not.",
        "Opening a cell and spreading from it are two decisions. Which one does a digit change?",
    ),
    "cascade-through-digits": Mistake(
        "The cascade goes on spreading from a digit.",
        "A digit says that some neighbor is a mine. Which cells prove their neighbors safe?",
    ),
    "spreads-four-ways": Mistake(
        "Mines are counted in eight directions, but the cascade spreads in four.",
        "Find a cell that stayed hidden. Where does it sit in relation to the nearest blank?",
    ),
    "counts-four-ways": Mistake(
        "Mines that touch a cell at a corner are not counted.",
        "Count the neighbors of a cell in the middle of a board. How many does the code look at?",
    ),
    "count-stops-at-one": Mistake(
        "No count is ever more than 1.",
        "Follow the count as the code meets the second mine.",
    ),
    "wraps-around": Mistake(
        "Cells on opposite edges of the board are treated as neighbors.",
        "Write out the indexes that the code uses on an edge. Which cells do they name?",
    ),
    "out-of-bounds": Mistake(
        "The code reads past the last row or column.",
        "What is the largest index that the board has? What is the largest that the code uses?",
    ),
    "rows-cols-swapped": Mistake(
        "The code is right on square boards only.",
        "On a square board two different numbers are equal. Where does the code use each?",
    ),
    "click-swapped": Mistake(
        "The click lands on the mirror image of the right cell.",
        "A click is two numbers. Which comes first?",
    ),
    "never-stops": Mistake(
        "The code never finishes.",
        "Replay it and watch for something that happens twice. What should prevent that?",
    ),
    "repeats-work": Mistake(
        "The answers are right, but the work grows far faster than the board.",
        "Replay it and watch the waiting cells. How many times can one cell be dealt with?",
    ),
    "revealed-mine-not-counted": Mistake(
        "A revealed mine is left out of the count.",
        "How many letters stand for a mine? Some judges never test this, but the rules allow it.",
    ),
    "never-wins": Mistake(
        "The game is never won.",
        "Picture the board at the moment of winning. Which cells are still hidden?",
    ),
    "wins-early": Mistake(
        "Opening a cell a second time counts as progress.",
        "Follow the tally of opened cells through the repeated operation.",
    ),
    "plays-after-end": Mistake(
        "Play goes on after the game has ended.",
        "What may an operation change once the status is WON or LOST?",
    ),
    "skips-snapshot": Mistake(
        "An operation that changes nothing gets no snapshot.",
        "Count the operations and the snapshots. Is there a way around the line that adds one?",
    ),
    "shows-all-mines": Mistake(
        "Mines that were never opened are shown at the end.",
        "Many Minesweeper programs do that. Which mines do these rules say are shown?",
    ),
    "shared-rows": Mistake(
        "A change to one row appears in every row.",
        "Look at how each grid is built. How many different lists does it hold?",
    ),
}
