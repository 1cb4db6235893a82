"""A bot's two functions, with a check of what they give."""

import importlib.util
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path

from .board import Board, Cell, Json, Rules, Ship, as_cell
from .fault import Fault
from .fleets import flaw


class Strategy:
    """Each one loads the file afresh, so games that run side by side share none of its variables."""

    def __init__(self, file: Path) -> None:
        loader = SourceFileLoader(f"bot_{id(self)}", str(file))
        spec = importlib.util.spec_from_loader(loader.name, loader)
        assert spec is not None
        self.file = file
        self.module = importlib.util.module_from_spec(spec)
        sys.modules[loader.name] = self.module
        # A bot may import the files beside it.
        sys.path.append(str(file.parent))
        loader.exec_module(self.module)
        for name in ("place", "aim"):
            if not callable(getattr(self.module, name, None)):
                raise Fault(f"{file.name} has no function called `{name}`.")

    def placing(self, view: Json) -> Json:
        rules = Rules.of(view)
        given = self.call("place", rules)
        count = len(rules.fleet)
        if not isinstance(given, list | tuple) or not all(is_pair(ship) for ship in given):
            raise self.illegal("place", f'{given!r}, which is not a list such as [Ship("B2", "h"), ...]')
        if len(given) != count:
            raise self.illegal("place", f"{len(given)} ships, but the fleet {list(rules.fleet)} has {count}")
        ships = [Ship(*ship) for ship in given]
        if reason := flaw(ships, rules):
            raise self.illegal("place", f"a fleet that is not legal: {reason}")
        return {"type": "place", "ships": [{"at": str(as_cell(it.at)), "dir": it.dir} for it in ships]}

    def shot(self, view: Json) -> Json:
        board = Board(view)
        # The bot may change its board's lists.
        untried = set(board.untried)
        size = board.rules.size
        given = self.call("aim", board)
        cell = as_cell(given)
        if cell is None:
            raise self.illegal("aim", f'{given!r}, which is not a cell such as "B7" or Cell(1, 6)')
        if not cell.is_on(size):
            raise self.illegal("aim", f"{cell}, but the grid goes from A1 to {Cell(size - 1, size - 1)}")
        if cell not in untried:
            raise self.illegal("aim", f"{cell}, which it has already fired at. Choose from `board.untried`")
        return {"type": "fire", "at": str(cell)}

    def call(self, function: str, argument: object) -> object:
        try:
            return getattr(self.module, function)(argument)
        except Exception as crash:
            # The kit's own frames would bury the line that matters.
            heading, _own_frame, *rest = traceback.format_exception(crash, chain=False)
            raise Fault(
                f"In {self.file.name}, `{function}` crashed.\n{heading}{''.join(rest).rstrip()}"
            ) from crash

    def illegal(self, function: str, what: str) -> Fault:
        return Fault(f"In {self.file.name}, `{function}` gave {what}.")


def is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2
