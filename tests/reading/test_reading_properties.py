"""Every spelling round-trips, no typo is skipped, and no text crashes a reader."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweeplib.engine.board import LETTERS
from sweeplib.engine.errors import InputError
from sweeplib.engine.validation import check_board
from sweeplib.reading import read_board, read_problem

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def joined(between_cells, between_rows="\n", row="{}"):
    return lambda board: between_rows.join(row.format(between_cells.join(r)) for r in board)


PICTURES = [
    joined(""),
    joined("", "/"),
    joined(" ", row="    {}"),
    joined("\xa0", "\n\n"),
    joined("\t"),
    joined(", "),
    joined(";", row=";{};;"),
    joined('","', row='"{}"'),
]
LISTS = [
    json.dumps,
    repr,
    lambda board: json.dumps(board, indent=2),
    lambda board: repr(tuple(map(tuple, board))),
    lambda board: json.dumps(board).replace('"', '""'),
    lambda board: repr(board).replace("'", "’"),
    lambda board: "[\n" + "".join(f"  {row},  # a row\n" for row in board) + "]",
]
SPELLINGS = [
    *PICTURES,
    *LISTS,
    lambda board: repr(board).replace("'", ""),
    lambda board: repr([" ".join(row) for row in board]) if len(board[0]) > 1 else repr(board),
    lambda board: "\n".join(map(repr, board)) if len(board) > 1 else repr(board),
]
SURROUNDINGS = [
    "{}",
    "\ufeff\n{}\u200b\n\n",
    "board = {}",
    "`{}`",
    "```python\n{}\n```",
    "My first board\n\n{}\n\nGood luck!",
    "**Example 1:**\n**Input:**\n{}\n**Output:**\nBB\nExplanation: all blank.",
]
line_ends = st.sampled_from(["\n", "\r\n", "\r", "\u2028"])


@st.composite
def boards(draw, letters=LETTERS):
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    board = [[draw(st.sampled_from(letters)) for _ in range(cols)] for _ in range(rows)]
    board[0][0] = "E"  # a first row of digits could be a size header
    return board


@pytest.mark.parametrize("spell", SPELLINGS)
@settings(seeded, max_examples=20)
@given(data=st.data(), around=st.sampled_from(SURROUNDINGS), end=line_ends)
def test_every_spelling_round_trips(spell, data, around, end):
    letters, symbols = data.draw(
        st.sampled_from(
            [(LETTERS, LETTERS), (LETTERS, LETTERS.lower()), ("EM", ".*"), ("EM", "01")]
        )
    )
    board = data.draw(boards(letters))
    text = spell([[symbols[letters.index(cell)] for cell in row] for row in board])
    assert read_board(around.format(text).replace("\n", end)) == board


@seeded
@given(boards(), st.sampled_from(LISTS), st.sampled_from([", ", "\n", ""]), st.booleans())
def test_problems_round_trip(board, spell, between, is_game):
    rows, cols = len(board), len(board[0])
    mines = [[r, c] for r in range(rows) for c in range(cols) if board[r][c] == "M"]
    game = {"rows": rows, "cols": cols, "mines": mines, "operations": [f"OPEN {rows - 1} 0"]}
    problem = game if is_game else {"board": board, "click": [rows - 1, cols - 1]}
    parts = [f"{k} = {spell(v) if k in ('board', 'mines') else v}" for k, v in problem.items()]
    assert read_problem(f"Input: {between.join(parts)}{between}Output: []") == problem
    assert read_problem(json.dumps(problem)) == problem


@seeded
@given(boards(), st.sampled_from(PICTURES + LISTS), st.sampled_from("QwO9?"), st.data())
def test_a_typo_is_reported_wherever_it_is(board, spell, typo, data):
    row = data.draw(st.sampled_from(board))
    row[data.draw(st.integers(0, len(row) - 1))] = typo
    with pytest.raises(InputError, match=r"Line \d+: ") as caught:
        read_board(spell(board))
    assert repr(typo) in str(caught.value)


FRAGMENTS = [
    *"[](){},;\"'`#/\\*.=:- \t\nEMx0129",
    *["[[", "]]", '"E"', "[0,0]", "```", "**", "OPEN 0 0", "Some words", "Input:", "Output:"],
    *["board=", "click=", "rows=1 ", "cols=2 ", "mines=", "operations=", "Example 1:", "sep=;"],
]


@settings(seeded, max_examples=300)
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_any_text_gives_a_result_or_an_input_error(text):
    with suppress(InputError):
        check_board(read_board(text))
    with suppress(InputError):
        assert set(read_problem(text)) in (
            {"board", "click"},
            {"board"},
            {"grid"},
            {"isConnected"},
            {"edges"},
            {"numCourses", "prerequisites"},
            {"image", "sr", "sc", "color"},
            {"rows", "cols", "mines", "operations"},
        )
