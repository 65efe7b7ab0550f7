"""The union-find strategy: group the blank cells first, then open a whole group at once."""

from collections.abc import Collection
from typing import Generic, TypeVar

from .board import Board, Cell, Click, cells_with, count_mines, hidden_neighbors, neighbors, reveal

Node = TypeVar("Node")
Regions = dict[Cell, list[Cell]]


def union_find(board: Board, click: Click) -> Board:
    regions = find_regions(board)
    return open_region(board, click, regions)


def find_regions(board: Board) -> Regions:
    """Map each hidden blank cell to all the cells of its region."""
    hidden = cells_with(board, "E")
    blanks = [cell for cell in hidden if count_mines(board, *cell) == 0]
    forest = Forest(blanks)
    for cell in blanks:
        for other in neighbors(board, *cell):
            if other < cell and other in forest.parent:
                forest.union(other, cell)
    members: Regions = {}
    for cell in blanks:
        members.setdefault(forest.find(cell), []).append(cell)
    return {cell: region for region in members.values() for cell in region}


def open_region(board: Board, click: Click, regions: Regions) -> Board:
    row, col = click
    if reveal(board, row, col):
        for cell in regions[row, col]:
            for r, c in hidden_neighbors(board, *cell):
                reveal(board, r, c)
    return board


class Forest(Generic[Node]):
    """Groups of cells, or of any other nodes. Each group is a tree, named by its root."""

    def __init__(self, cells: Collection[Node]) -> None:
        self.parent = {cell: cell for cell in cells}
        self.size = dict.fromkeys(cells, 1)

    def find(self, cell: Node) -> Node:
        if self.parent[cell] != cell:
            # Path compression: point straight at the root.
            self.parent[cell] = self.find(self.parent[cell])
        return self.parent[cell]

    def union(self, a: Node, b: Node) -> None:
        big, small = self.find(a), self.find(b)
        if big != small:
            # Union by size: the smaller tree goes under the larger.
            if self.size[big] < self.size[small]:
                big, small = small, big
            self.parent[small] = big
            self.size[big] += self.size[small]
