"""Legal fleets: telling one, and making one at random."""

import random
from collections.abc import Iterator

from .board import Cell, Rules, Ship, as_cell
from .fault import Fault

SCATTERINGS = 100
TRIES_FOR_A_SHIP = 100
PACKINGS = 500
STEPS_FOR_A_PACKING = 5_000


def hull(start: Cell, direction: str, length: int) -> set[Cell]:
    right, down = (1, 0) if direction == "h" else (0, 1)
    return {Cell(start.col + right * step, start.row + down * step) for step in range(length)}


def footprint(cells: set[Cell], rules: Rules) -> set[Cell]:
    """Ships that may not touch each get a margin to the right and below. No two footprints may meet."""
    steps = [0] if rules.touching else [0, 1]
    return {Cell(col + right, row + down) for col, row in cells for right in steps for down in steps}


def flaw(ships: list[Ship], rules: Rules) -> str | None:
    """Why these cannot be the first ships of the fleet, if they cannot."""
    placed: list[tuple[str, set[Cell]]] = []
    for (at, direction), length in zip(ships, rules.fleet, strict=False):
        start = as_cell(at)
        if start is None:
            return f'{at!r} is not a cell, such as "B7" or Cell(1, 6)'
        if direction not in ("h", "v"):
            return f'the direction {direction!r} is neither "h" nor "v"'
        name = f"the ship of length {length} at {start}"
        cells = hull(start, direction, length)
        if not all(cell.is_on(rules.size) for cell in cells):
            return f"{name} goes off the grid"
        for other_name, other in placed:
            if cells & other:
                return f"{name} overlaps {other_name}"
            if footprint(cells, rules) & footprint(other, rules):
                return f"{name} touches {other_name}, which these rules forbid"
        placed.append((name, cells))
    return None


def random_fleet(rules: Rules) -> list[Ship]:
    """A legal fleet. On a crowded grid, it is packed from the top left."""
    for _ in range(SCATTERINGS):
        if ships := scattered(rules):
            return ships
    for _ in range(PACKINGS):
        if ships := Packing(rules).search():
            return ships
    raise Fault("No room was found for this fleet. Try a larger grid, or fewer ships.")


def scattered(rules: Rules) -> list[Ship] | None:
    ships = []
    taken: set[Cell] = set()
    for length in rules.fleet:
        for _ in range(TRIES_FOR_A_SHIP):
            start = Cell(random.randrange(rules.size), random.randrange(rules.size))
            direction = random.choice("hv")
            cells = hull(start, direction, length)
            if all(cell.is_on(rules.size) for cell in cells) and not footprint(cells, rules) & taken:
                break
        else:
            return None
        ships.append(Ship(start, direction))
        taken |= footprint(cells, rules)
    return ships


class Packing:
    """Goes through the cells in reading order. Each free one starts a ship, or is left as water."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.steps_left = STEPS_FOR_A_PACKING
        side = rules.size if rules.touching else rules.size + 1
        self.cells = [Cell(col, row) for row in range(side) for col in range(side)]

    def search(self) -> list[Ship] | None:
        needed = sum(len(footprint(hull(Cell(0, 0), "h", it), self.rules)) for it in self.rules.fleet)
        found = self.fill({}, set(), len(self.cells) - needed)
        return [found[index] for index in sorted(found)] if found else None

    def fill(self, placed: dict[int, Ship], taken: set[Cell], spare: int) -> dict[int, Ship] | None:
        """`placed` is by index in the fleet. `spare` is how many more cells may be left as water."""
        if len(placed) == len(self.rules.fleet):
            return placed
        self.steps_left -= 1
        if self.steps_left < 0 or spare < 0:
            return None
        start = next(cell for cell in self.cells if cell not in taken)
        for index, ship, needs in self.starting_at(start, placed):
            if not needs & taken and (found := self.fill(placed | {index: ship}, taken | needs, spare)):
                return found
        return self.fill(placed, taken | {start}, spare - 1)

    def starting_at(self, start: Cell, placed: dict[int, Ship]) -> Iterator[tuple[int, Ship, set[Cell]]]:
        """One ship of each length that is left, each way round, with its footprint."""
        left = {length: index for index, length in enumerate(self.rules.fleet) if index not in placed}
        choices = [(length, direction) for length in left for direction in "hv"]
        # Long ships are the hardest to find room for later.
        choices.sort(key=lambda choice: -choice[0] * random.random())
        for length, direction in choices:
            cells = hull(start, direction, length)
            if all(cell.is_on(self.rules.size) for cell in cells):
                yield left[length], Ship(start, direction), footprint(cells, self.rules)
