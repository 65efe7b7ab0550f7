"""One name may stand for two things, and two names for one thing."""

from sweeplib import record

# As an earlier cell of a notebook leaves them.
seen, stack, cell = {(0, 0), (1, 1)}, [(1, 1), (0, 1)], [(1, 0), (1, 1)]


class Walker:
    def walk(self, grid):
        self.seen, self.stack = set(), [cell for cell in [(0, 0)] if grid[0][0] == "1"]
        while self.stack:
            r, c = self.stack.pop()
            self.seen.add((r, c))
            if c == 0 and grid[r][c + 1] == "1":
                self.stack.append((r, c + 1))
        return len(self.seen)


def test_a_global_is_not_followed_for_having_the_name_of_an_attribute_or_a_loop_variable():
    run = record(Walker().walk, [["1", "1"], ["0", "0"]])
    assert {track.name for track in run.tracks} == {"grid", "self.seen", "self.stack"}
    assert not any("(1, 1)" in step.caption for step in run.steps)


def writes_through_a_shallow_copy(board):
    rows = list(board)
    for r in range(2):
        rows[r][r] = "X"
    print("done")


def test_a_write_through_a_shallow_copy_shows_on_the_board_at_its_own_line():
    run = record(writes_through_a_shallow_copy, [["O", "O"], ["O", "O"]])
    first = next(step for step in run.steps if step.board[0][0] == "X")
    assert run.source[first.location].strip() == 'rows[r][r] = "X"'
