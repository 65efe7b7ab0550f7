"""The player that lesson 14 writes out."""

import re
from itertools import combinations
from random import Random

import pytest
from matplotlib.figure import Figure

from sweeplib import exercise
from tests import oracle
from tests.course.written import cells, definitions, text
from tests.exercises.playing import clues


@pytest.fixture(scope="module")
def lesson():
    return definitions("14")


def every_layout(view, mines):
    choices, found = combinations(sorted(oracle.where(view, "#")), mines), clues(view)
    return [set(c) for c in choices if all(len(near & set(c)) == n for near, n in found)]


def test_the_chances_are_those_of_every_layout(lesson):
    for seed in range(30):
        rng = Random(seed)
        rows, cols, mines = rng.randint(2, 4), rng.randint(3, 4), rng.randint(1, 4)
        for board in lesson["game"](lesson["one_digit"], seed, rows, cols, mines)[:-1]:
            view = lesson["view_of"](board)
            layouts = every_layout(view, mines)
            assert lesson["chances"](view, mines) == {
                cell: sum(cell in layout for layout in layouts) / len(layouts)
                for cell in oracle.where(view, "#")
            }


def test_one_click_at_a_time_ends_as_the_lessons_games_do(lesson):
    def clicker(view, mines):
        return [lesson["next_click"](view, mines)]

    for seed in range(40):
        one_by_one, in_turns = (lesson["game"](p, seed) for p in (clicker, lesson["best_chance"]))
        assert one_by_one[-1] == in_turns[-1]


def test_the_first_click_is_a_corner(lesson):
    assert lesson["next_click"]([["#"] * 9] * 9, 10) == (0, 0)


def test_the_lessons_functions_agree_with_its_exercises(lesson):
    def sure_moves(view):
        return lesson["deduce"](lesson["clues_of"](view))[0]

    def hidden_groups(view):
        return [lesson["cells_of"](g) for g in lesson["groups_of"](lesson["clues_of"](view))]

    assert exercise("sure-moves").check(sure_moves).passed
    assert exercise("hidden-groups").check(hidden_groups).passed


def test_the_folded_answers(lesson):
    opening = oracle.grid(re.search(r'show\("([\d#/]+)"', text("14", "code"))[1])
    assert (
        lesson["view_of"](oracle.grid(re.search(r'"(B[\w/]+)"', text("14", "code"))[1])) == opening
    )
    in_question = set().union(*(near for near, _ in clues(opening)))
    safe = in_question.difference(*lesson["by_trying_all"](clues(opening)))
    assert "`{}`, `{}` and `{}`.".format(*sorted(safe)) in text("14", "markdown")
    layouts = every_layout([list("#1#1######")], 2)
    assert (sum((0, 2) in layout for layout in layouts), len(layouts)) == (5, 6)


@pytest.mark.parametrize("seed, ending", [(283, "WON"), (65, "LOST")])
def test_the_movie_ends_on_how_the_game_ended_and_on_no_chances(lesson, monkeypatch, seed, ending):
    ax, boards = Figure().subplots(), lesson["game"](lesson["best_chance"], seed)
    monkeypatch.setitem(lesson, "ax", ax)
    lesson["draw_turn"](boards[-2])
    assert ax.get_title().startswith("Chance") and ax.images
    lesson["draw_turn"](boards[-1])
    assert ax.get_title() == ending and not ax.images


def test_each_player_beats_the_last_and_the_best_is_near_the_published_rate():
    saved = next(cell for cell in cells("14", "code") if '"best chance": ' in cell.source)
    rates = [*map(float, re.findall(r"0\.\d+", saved.outputs[-1].data["text/plain"]))]
    margins = [2 * (rate * (1 - rate) / 1000) ** 0.5 for rate in rates]
    assert rates[0] + margins[0] < rates[1] - margins[1]
    assert rates[1] + margins[1] < rates[2] - margins[2]
    assert abs(rates[2] - 0.914) < margins[2]
