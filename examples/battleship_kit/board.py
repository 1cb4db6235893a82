"""What a bot is told of a game."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

Json = dict[str, Any]


class Cell(NamedTuple):
    """Both count from 0, at the top left. So Cell(1, 6) is B7."""

    col: int
    row: int

    def __str__(self) -> str:
        if 0 <= self.col < 26 and self.row >= 0:
            return f"{chr(ord('A') + self.col)}{self.row + 1}"
        return f"(column {self.col}, row {self.row})"

    def is_on(self, size: int) -> bool:
        return 0 <= self.col < size and 0 <= self.row < size


def as_cell(value: object) -> Cell | None:
    """Reads a Cell, a pair of whole numbers, or a name such as "B7"."""
    if isinstance(value, str):
        name = re.fullmatch(r"([A-Z])([0-9]{1,2})", value.strip().upper())
        return Cell(ord(name[1]) - ord("A"), int(name[2]) - 1) if name else None
    if isinstance(value, tuple | list) and len(value) == 2 and all(hasattr(it, "__index__") for it in value):
        return Cell(int(value[0]), int(value[1]))
    return None


class Ship(NamedTuple):
    """`at` is its top or left cell. `dir` is "h" for across, or "v" for down."""

    at: Cell | str
    dir: str


@dataclass(frozen=True)
class Rules:
    size: int
    fleet: tuple[int, ...]
    touching: bool
    turn: str

    @staticmethod
    def of(view: Json) -> "Rules":
        rules = view["rules"]
        return Rules(rules["size"], tuple(rules["fleet"]), rules["touching"], rules["turn"])


class Board:
    """The opponent's grid, as the bot knows it. Each list of cells is in reading order."""

    def __init__(self, view: Json) -> None:
        opponent = view["players"][1 - view["seat"]]
        by_mark: dict[str, list[Cell]] = {mark: [] for mark in ".ox#"}
        for row, marks in enumerate(opponent["grid"]):
            for col, mark in enumerate(marks):
                by_mark[mark].append(Cell(col, row))

        self.rules = Rules.of(view)
        self.untried = by_mark["."]
        self.misses = by_mark["o"]
        self.hits = by_mark["x"]
        self.sunk = by_mark["#"]
        ships = zip(self.rules.fleet, opponent["ships"], strict=True)
        self.afloat = [length for length, ship in ships if ship is None]

    def neighbours(self, cell: Cell | str) -> list[Cell]:
        """The cells above, below and beside it, as far as the grid goes."""
        known = as_cell(cell)
        if known is None:
            raise ValueError(f"{cell!r} is not a cell")
        col, row = known
        around = [Cell(col, row - 1), Cell(col - 1, row), Cell(col + 1, row), Cell(col, row + 1)]
        return [other for other in around if other.is_on(self.rules.size)]
