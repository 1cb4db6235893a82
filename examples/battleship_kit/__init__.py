"""All that a Battleship bot needs, apart from where to place and where to aim."""

from .board import Board, Cell, Rules, Ship
from .command import main
from .fleets import random_fleet

__all__ = ["Board", "Cell", "Rules", "Ship", "main", "random_fleet"]
