from functools import cache
from itertools import permutations

import pytest

from sweeplib import InputError, break_it, predict_cascade, predict_next
from tests import oracle
from tests.oracle import grid
from tests.zoo import clicks
from tests.zoo.mistakes import WRONG, edited


def marks(view):
    return {cell: mark for mark, cells in view.view.state["marks"].items() for cell in cells}


def test_the_truth_is_shown_over_the_guess_and_not_before():
    view = predict_cascade(grid("EEEME"), (0, 0))
    for cell in [(0, 1), (0, 4), (0, 2), (0, 2), (0, 0)]:
        view.toggle(cell)
    assert view.view.state["rows"] == ["EEEME"]
    assert marks(view) == {"(0, 0)": "clicked", "(0, 1)": "selected", "(0, 4)": "selected"}
    assert view.view.state["message"].endswith("2 selected.")
    assert "B" not in view.still().text
    view.check()
    assert view.view.state["rows"] == ["BB1ME"]
    assert marks(view) == {
        "(0, 0)": "clicked",
        "(0, 1)": "right",
        "(0, 2)": "missed",
        "(0, 4)": "wrong",
    }
    view.reset()
    for cell in [(0, 1), (0, 2)]:
        view.toggle(cell)
    view.check()
    assert view.view.state["message"].startswith("Exactly right.")


@pytest.mark.parametrize(
    "board, click, guess, rule",
    [
        ("EEEME", (0, 0), [(0, 1)], "(0, 2) opens because it touches the blank at (0, 1)"),
        ("EEEME", (0, 0), [(0, 1), (0, 2), (0, 3)], "(0, 3) is a mine"),
        (
            "EEEME",
            (0, 0),
            [(0, 1), (0, 2), (0, 4)],
            "(0, 4) stays hidden because the click opens no",
        ),
        ("EEM", (0, 1), [(0, 0)], "a digit does not pass the click on"),
        ("EEM", (0, 2), [(0, 1)], "a click on a mine opens only that mine"),
    ],
)
def test_a_wrong_prediction_gets_the_rule_for_its_first_cell(board, click, guess, rule):
    view = predict_cascade(grid(board), click)
    for cell in guess:
        view.toggle(cell)
    view.check()
    assert rule in view.view.state["message"]


def every_order(board, click, breadth):
    """Run the real search with every way of ordering every cell's neighbors."""
    hidden, mines = oracle.where(board, "E"), oracle.where(board, "M")

    @cache
    def finish(done, waiting):
        if not waiting:
            return {done}
        cell, rest = waiting[0], waiting[1:]
        if cell in done:
            return finish(done, rest)
        near = set() if oracle.ring(cell) & mines else oracle.ring(cell) & hidden - set(done)
        lines = [rest + order if breadth else order + rest for order in permutations(near)]
        return {order for line in lines for order in finish((*done, cell), line)}

    return finish((), (click,))


@pytest.mark.parametrize("strategy", ["dfs", "bfs"])
def test_exactly_the_legal_orders_count_as_right(strategy):
    board = grid("EEEE/EEEM")
    view, accepted = predict_next(board, (0, 0), strategy), set()

    def explore(opened):
        for cell in oracle.where(board, "EM"):
            view.opened = list(opened)
            view.choose(cell)
            if len(view.opened) > len(opened):
                explore((*opened, cell))
        accepted.add(opened)

    explore(((0, 0),))
    orders = every_order(board, (0, 0), strategy == "bfs")
    assert accepted == {order[:n] for order in orders for n in range(1, 7)}


def test_a_wrong_pick_shows_the_right_ones():
    view = predict_next(grid("EEE"), (0, 0), "bfs")
    view.choose((0, 2))
    assert marks(view) == {"(0, 0)": "turn 1", "(0, 1)": "missed", "(0, 2)": "wrong"}


@pytest.mark.parametrize("strategy, after", [("union-find", 1), ("bfs", 0), ("bfs", 3)])
def test_a_prediction_needs_something_to_predict(strategy, after):
    with pytest.raises(InputError):
        predict_next(grid("EEE"), (0, 0), strategy, after)


def test_break_it_gives_three_verdicts():
    view = break_it(edited(*WRONG["spreads-four-ways"][0]))
    assert view.attempt(grid("EEE/EEM"), (0, 0)).startswith("Not broken")
    assert "A smaller board" in view.attempt(grid("EEEE/EEME/EMEE"), (0, 0))
    assert "No smaller board" in view.attempt(grid("EEE/EEM/EME"), (0, 0))
    with pytest.raises(InputError, match="on a hidden cell"):
        view.attempt(grid("B"), (0, 0))


def test_break_it_on_a_whole_game_and_on_a_correct_solution():
    view = break_it(edited(*WRONG["wins-early"][0]))
    assert view.attempt(grid("EME"), (0, 0), (0, 2)).startswith("Not broken")
    assert view.attempt(grid("EME"), (0, 0), (0, 0)).startswith("Broken")
    assert break_it(clicks.Solution).attempt(grid("EEM"), (0, 0)).startswith("Not broken")


def test_a_badly_typed_board_loses_nothing():
    view = break_it(edited(*WRONG["no-cascade"][0]))
    view.typed.value = "EEM"
    view.typed.value = "EEM/EQE"
    assert (view.board, view.view.state["error"]) == (grid("EEM"), True)
    view.rows.value = 2
    assert view.typed.value == "EEM/EEE"
