"""What the readers accept and refuse, by example."""

import pytest

from sweeplib.engine.board import board_text
from sweeplib.engine.errors import InputError
from sweeplib.reading import read_board, read_problem

LISTS = '[["M","E","E"],["E","E","E"]]'
BOARD = [["M", "E", "E"], ["E", "E", "E"]]
CLICK = {"board": BOARD, "click": [1, 2]}
GAME = {"rows": 2, "cols": 3, "mines": [[0, 0]], "operations": ["OPEN 1 2", "OPEN 0 0"]}
GAME_TEXT = 'rows = 2\ncols = 3\nmines = [[0,0]]\noperations = ["OPEN 1 2", "OPEN 0 0"]'


def refusal(read, source):
    with pytest.raises(InputError) as caught:
        read(source)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "(('M', 'E', 'E'), ('E', 'E', 'E'),)",
        "('MEE', 'EEE')",
        '["M E E", "E E E"]',
        '["M,E,E", "E,E,E"]',
        "[MEE, EEE]",
        "[[M E E] [E E E]]",
        "[['M' 'E' 'E']\n ['E' 'E' 'E']]",
        "array([[1, 0, 0],\n       [0, 0, 0]], dtype=int8)",
        ">>> board\n['M', 'E', 'E']\n['E', 'E', 'E']",
        "[[1. 0. 0.]\n [0. 0. 0.]]",
        "(1, 0, 0)\n(0, 0, 0)",
        "[1,0,0]\n[0,0,0]",
        "char[][] board = {{'M','E','E'},{'E','E','E'}};",
        "board: list[list[str]] = " + LISTS,
        "b = " + LISTS,
        "Out[3]: " + LISTS,
        "# it's small [2x3]\nboard = [  # rows\n ['M','E','E'],  # 0\n ['E','E','E'],  // 1\n]",
        '"[[""M"",""E"",""E""],[""E"",""E"",""E""]]"',
        "\\[\\[“M”,“E”,“E”\\],\\[„E“,„E“,„E“\\]\\]",
        '{"name": "corner", "board": ' + LISTS + "}",
        f"Try this one (from class): `{LISTS}`.",
        f"```json\n{LISTS}\n```",
        "```MEE\nEEE```",
        "~~~text\n*..\n...\n~~~",
        'board = """\n    M E E\n    E E E\n"""',
        "'MEE\\nEEE'",
        "M\xa0E\u2003E\u200b\u2028\tE\tE E ",
        "ＭＥＥ\rＥＥＥ",
        "*..\n…",
        "mee / eee /",
        "MEE  # the mine\nEEE",
        "MEE\n\nEEE",
        "2x3\nMEE\nEEE",
        "3 × 2\nM E E\nE E E",
        "2 3 1\n1 0 0\n0 0 0",
        "Lab 2\n2,3,\nM,E,E\nE,E,E",
        "rows: 2\ncols: 3\nmines: 1\nMEE\nEEE",
        'sep=;\r\n"M";"E";"E"\r\n"E";"E";"E"\r\n',
        "Lab 2 (easy),,,,\n,,,,\n,M,E,E,\n,,,,\n,E,E,E,\n,,,,\nSaved 3/4/2025,,,,",
        "\tM\tE\tE\t\n\tE\tE\tE\t",
        "left,middle,right\nM,E,E\nE,E,E",
        "Lab 2 board\nM E E\nE E E",
        "Corner\n======\nMEE\nEEE\nThe mine is top left.",
        "**Board:** *../...",
        "Input:\nMEE\nEEE\nOutput:\nM1B\nE1B",
    ],
)
def test_spellings_of_one_board(text):
    assert read_board(text) == BOARD


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("E", "E"),
        (".", "E"),
        ("*", "M"),
        ("0", "E"),
        ("../..", "EE/EE"),
        ("**.\n.**", "MME/EMM"),
        (". . *", "EEM"),
        ("\n    E\n    M\n    ", "E/M"),
        ("B1E/B1M", "B1E/B1M"),
        ("1 X 1", "1X1"),
        ("2 3\nM M\nM E", "23/MM/ME"),
        ("1 1\n0 1", "MM/EM"),
        ("1X1\n111", "1X1/111"),
        ("2 2\n*.\n..", "ME/EE"),
        ("2 2\n1 0\n0 0", "ME/EE"),
        ("[0,1]\n[0,0]", "EM/EE"),
        ('[["1"]]', "1"),
        ("Beginner\nEEEEEEEM", "EEEEEEEM"),
    ],
)
def test_small_and_mid_game_boards(text, expected):
    assert board_text(read_board(text)) == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("EQE\nEEE", 1, "'Q'"),
        ("EEE\nEEE\nEQE", 3, "'Q'"),
        ("QWR\nEEE", 1, "'Q'"),
        ("EQWE\nEEE", 1, "'Q'"),
        ("ЕЕМ\nEEE", 1, "'Е'"),
        ("EEE\nEEM oops", 2, "'EEM'"),
        ("My board\n\nE,oops,E\nE,E,E", 3, "'oops'"),
        ("#DIV/0!,0,1\n0,0,0", 1, "'#'"),
        ("0,#REF!\n0,#REF!", 1, "'#REF!'"),
        ("NaN,NaN,NaN\n0,0,1", 1, "'NaN'"),
        ("EEE/EQW", 1, "'Q'"),
        ("---\n*..", 1, "'-'"),
        ("# E E\nE E E", 1, "'#'"),
        ("E*E\nEEE", 1, "out-of-place symbol '*'"),
        ("0 0\n0 2", 2, "'2'"),
        ("EEE\nEE", 2, "row 1 has 2 cells"),
        ("[0,0,1]\n[0,0]", 2, "row 1 has 2 cells"),
        ("E,,M\nE,E,E", 1, "empty cell"),
        (",E,E\nE,E,", 2, "different columns"),
        ("E E M, E E E", 1, "'E E M'"),
        ("11\n11", 1, "ambiguous"),
        ("2 2\nE M\nE E", 1, "ambiguous"),
        ("3 3\n..*\n...", 1, "size"),
        ("EM\nEE\n\nME\nEE", 4, "ambiguous"),
        ("EM/EE\nME/EE", 2, "ambiguous"),
        ("EM\nand another\nME", 2, "ambiguous"),
        ("```\nEM\n```\n```\nME\n```", 5, "ambiguous"),
        ('[["E"]]\n[["M"]]', 2, "ambiguous"),
        ('["EM", "EE"]\n["ME", "EE"]', 2, "ambiguous"),
        ("board = EM\nboard = ME", 2, "ambiguous"),
        ('["E", "M"]', 1, "ambiguous"),
        ('[["E"],\n ["Q"]]', 2, "'Q'"),
        ('[["E"],\n ["E"]', 1, "never closed"),
        ('[["E", "", "M"]]', 1, "empty"),
        ("[[E,,M]]", 1, "empty"),
        ('[["E", "M]]', 1, "quote"),
        ('[["E"]]]', 1, "']'"),
        ('[[["E"]]]', 1, "a cell is a list"),
        ('[["E"] * 3]', 1, "'*'"),
        ('[["E"]] * rows', 1, "'* rows'"),
        ('EE\n["E", "M"]', 1, "'EE'"),
        ("[]", 1, "empty"),
        ("[[]]", 1, "empty"),
        (" \n\t", 1, "empty"),
        ("\nLOST|*#/##", 2, "mines"),
        ("1#\n##", 1, "mines"),
    ],
)
def test_a_refused_board_names_the_line_and_the_cause(text, line, cause):
    message = refusal(read_board, text)
    assert message.startswith(f"Line {line}: ") and cause in message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{LISTS}\n[1,2]", CLICK),
        (f"updateBoard({LISTS}, [1, 2])", CLICK),
        ("MEE\nEEE\n(1, 2)", CLICK),
        ("click: 1, 2\nMEE\nEEE", CLICK),
        (f'{{"click": [1, 2], "board": {LISTS}, "expected": [["M"]]}}', CLICK),
        (f"Input\nboard =\n{LISTS}\nclick =\n[1,2]\nOutput\n[[]]\nExpected\n[[]]", CLICK),
        (f"Example 1:Input: board = {LISTS}, click = [1,2]Output: {LISTS}Explanation: ok", CLICK),
        (
            "You are given `click = [r, c]`.\n\n### Example 1\n"
            f"**Input:** `board = {LISTS}`, **click** = `[1,2]`\n**Output**: `{LISTS}`\n"
            "**Explanation:** With click = [1,2], board[0][1] shows 1.\nConstraints:\n1 <= m <= 50",
            CLICK,
        ),
        (f"*Input:* board = {LISTS}, click [1,2]", CLICK),
        ("Example 1Input" + GAME_TEXT.replace("\n", "") + 'Output["WON|#1"]', GAME),
        (GAME_TEXT, GAME),
        (GAME_TEXT.replace("\n", "") + 'return = ["RUNNING|#10/#10"]', GAME),
        (f"Example 2:\nInput:\n```\n{GAME_TEXT}\n```\nOutput: [“LOST|*10/#10”]", GAME),
        ("Rows: 2; Cols: 3; Mines: {(0, 0)}\nOperations:\n[open 1  2, OPEN 0 0]", GAME),
        ("- rows = 2\n- cols = 3\n- mines = [[0,0]]\n- operations = [OPEN 1 2, OPEN 0 0].", GAME),
        ('2\n3\n[[0,0]]\n["OPEN 1 2","OPEN 0 0"]', GAME),
        ('playMinesweeper(2, 3, [(0, 0)], ["OPEN 1 2", "OPEN 0 0"])', GAME),
    ],
)
def test_both_readers_take_an_example(text, expected):
    assert read_problem(text) == expected
    assert read_board(text) == BOARD


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (LISTS, 1, "click is missing"),
        (f"{LISTS}\nclick = [2, 0]", 2, "outside"),
        (f"{LISTS}\nclick = [0.5, 0]", 2, "whole numbers"),
        (f"{LISTS}\nclick = [0, 0]\nclick = [0, 1]", 3, "ambiguous"),
        (f"Input: {LISTS}, [0,0]\nOutput: []\nInput: {LISTS}, [0,1]", 3, "ambiguous"),
        (f"Example 1:\n{GAME_TEXT}\nExample 2:\n{GAME_TEXT}", 6, "ambiguous"),
        (f"{GAME_TEXT}\nreturn = []\n{GAME_TEXT}", 6, "ambiguous"),
        (f"{GAME_TEXT}\nclick = [0, 0]", 1, "two problems"),
        ("rows = 2\ncols = 3\nmines = []", 3, "operations is missing"),
        (GAME_TEXT.replace("cols = 3", "cols = 2.5"), 2, "whole number"),
        (GAME_TEXT.replace("cols = 3", "cols = 3 * 2"), 2, "'* 2'"),
        (GAME_TEXT.replace("cols = 3", "cols = 1001"), 2, "1,000"),
        (GAME_TEXT.replace("rows = 2", "rows = " + "9" * 30), 1, "rows"),
        (GAME_TEXT.replace("[[0,0]]", "[[0,0],[0,0]]"), 3, "repeated"),
        (GAME_TEXT.replace("[[0,0]]", "[[0,0]], [[0,1]]"), 3, "not part of"),
        (GAME_TEXT.replace("OPEN 0", "FLAG 0"), 4, "FLAG"),
    ],
)
def test_a_refused_problem_names_the_line_and_the_cause(text, line, cause):
    message = refusal(read_problem, text)
    assert message.startswith(f"Line {line}: ") and cause in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_saved_file(tmp_path, encoding):
    path = tmp_path / "lab 2.csv"
    path.write_bytes("Übung 2;;\r\n“M”;E;E\r\nE;E;E\r\n".encode(encoding))
    assert read_board(path) == read_board(str(path)) == read_board(f'"{path}"') == BOARD


def test_a_problem_in_a_file(tmp_path):
    (tmp_path / "game").write_text(GAME_TEXT)
    assert read_problem(tmp_path / "game") == read_problem(str(tmp_path / "game")) == GAME


def test_a_board_is_never_taken_for_a_file_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "E").write_text("M")
    assert read_board("E") == [["E"]]


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04\x14\x00")
    (tmp_path / "huge.txt").write_bytes(b" " * (10**7 + 1))
    assert "binary" in refusal(read_board, tmp_path / "book.xlsx")
    assert "10 MB" in refusal(read_board, tmp_path / "huge.txt")
    assert "is a folder" in refusal(read_board, str(tmp_path))
    for missing in (tmp_path / "gone", "gone.csv", "boards/gone", r"C:\My files\gone.txt"):
        assert "no such file" in refusal(read_board, missing)
    assert "text or the path" in refusal(read_board, None)


def test_the_text_is_not_evaluated(tmp_path):
    refusal(read_board, f"[[open({str(tmp_path / 'made')!r}, 'w')]]")
    assert not (tmp_path / "made").exists()


def test_limits():
    assert len(read_board("1000 1\n" + "E\n" * 1000)) == 1000
    assert len(read_board("E," * 1000)[0]) == 1000
    for text in ("E" * 1001, "E " * 1001, "E\n" * 1001, "E/" * 5000, "[E]" * 1001):
        assert "1,000 x 1,000" in refusal(read_board, text)
    assert "1,000 x 1,000" in refusal(read_board, str([["E"] * 1001]))
    for cell in (0, "1"):  # a flat list is refused at its 1,001st cell, before its end is read
        assert "1,000 x 1,000" in refusal(read_problem, str([cell] * 2000)[:-1])
    assert "10 deep" in refusal(read_board, "[" * 11 + "]" * 11)
    assert "10 MB" in refusal(read_board, "é" * (5 * 10**6 + 1))


@pytest.mark.parametrize(
    "text, board",
    [
        ("My board:\n```\n*..\n...\n```", "MEE/EEE"),
        (f"A grid: {LISTS}", "MEE/EEE"),
        ("Map\nM,E,E\nE,E,E", "MEE/EEE"),
        ("3\n..*\n...\n...", "EEM/EEE/EEE"),
        ("2\nE M\nE E", "EM/EE"),
        ("2\nM", "2/M"),
        ("22\nMM", "22/MM"),
        ("111\n101", "MMM/MEM"),
    ],
)
def test_short_titles_and_a_lone_size(text, board):
    assert board_text(read_board(text)) == board
