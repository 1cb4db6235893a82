"""A Battleship bot. Make it your own by changing `place` and `aim`. See docs/bots.md.

pip install "websockets>=15"
python3 examples/bot.py http://192.168.1.20:7878/K7MQ2X    # a friend's game, or a tournament
python3 examples/bot.py --against normal                   # 200 games against the computer
"""

import random

from battleship_kit import Board, Cell, Rules, Ship, main, random_fleet


def place(rules: Rules) -> list[Ship]:
    """Gives one ship for each length in `rules.fleet`, such as Ship("B2", "h")."""
    return random_fleet(rules)


def aim(board: Board) -> Cell:
    """Gives the next cell to fire at. This one fires beside a hit if it can, and otherwise anywhere."""
    beside_hits = [cell for hit in board.hits for cell in board.neighbours(hit) if cell in board.untried]
    return random.choice(beside_hits or board.untried)


if __name__ == "__main__":
    main(__file__)
