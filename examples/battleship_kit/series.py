"""Many games against one opponent, and what their result is worth."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from .board import Json
from .player import Player
from .strategy import Strategy

ROOMS_AT_ONCE = 8
# A room holds about a hundred long games. The admiral needs a few in one room to learn anything.
MOST_IN_A_ROOM = 25
FEWEST_IN_A_ROOM = 5

BAR_WIDTH = 30
# So many standard deviations hold 95% of a normal distribution.
SPREAD = 1.96


@dataclass
class Series:
    url: str
    nick: str
    bot: Path
    # A level of the computer, or another bot's file.
    opponent: str | Path
    # What else goes in each `create`.
    options: Json

    def __post_init__(self) -> None:
        # Whether each game was won, or else what went wrong.
        self.news: SimpleQueue[bool | BaseException] = SimpleQueue()

    def play(self, games: int) -> int:
        """Shows its progress, and gives the number of wins."""
        in_a_room = min(MOST_IN_A_ROOM, max(FEWEST_IN_A_ROOM, math.ceil(games / ROOMS_AT_ONCE)))
        rooms = [min(in_a_room, games - before) for before in range(0, games, in_a_room)]
        for share in range(ROOMS_AT_ONCE):
            self.in_background(self.play_rooms, rooms[share::ROOMS_AT_ONCE])
        wins = 0
        for played in range(1, games + 1):
            news = self.news.get()
            if isinstance(news, BaseException):
                raise news
            wins += news
            show_progress(played, games, wins)
        return wins

    def play_rooms(self, rooms: list[int]) -> None:
        for games in rooms:
            player = Player(Strategy(self.bot), self.url, self.nick)
            if isinstance(self.opponent, Path):
                self.in_background(self.oppose, self.opponent, player.create(self.options), games)
            else:
                player.create(self.options | {"computer": self.opponent})
            for won in player.play_games(games):
                self.news.put(won)
            player.link.close()

    def oppose(self, bot: Path, code: str, games: int) -> None:
        player = Player(Strategy(bot), self.url, "Opponent", code=code)
        player.join(code)
        list(player.play_games(games))
        player.link.close()

    def in_background(self, work: Callable[..., None], *arguments: object) -> None:
        def run() -> None:
            try:
                work(*arguments)
            except BaseException as fault:  # noqa: BLE001 - the main thread raises it again
                self.news.put(fault)

        Thread(target=run, daemon=True).start()


def show_progress(played: int, games: int, wins: int) -> None:
    """A terminal's line is drawn over. Anything else gets a line for each tenth."""
    bar = ("#" * (BAR_WIDTH * played // games)).ljust(BAR_WIDTH, ".")
    line = f"[{bar}] {played} of {games} played, {wins} won"
    if sys.stderr.isatty():
        print(line, end="\n" if played == games else "\r", file=sys.stderr, flush=True)
    elif 10 * played // games > 10 * (played - 1) // games:
        print(line, file=sys.stderr)


def likely_range(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval: where the true share of wins lies, 19 times in 20."""
    padding = SPREAD**2
    middle = (wins + padding / 2) / (games + padding)
    margin = SPREAD * math.sqrt(wins * (games - wins) / games + padding / 4) / (games + padding)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def verdict(wins: int, games: int) -> str:
    low, high = likely_range(wins, games)
    margin = f"± {(high - low) / 2:.0%}, or between {low:.0%} and {high:.0%}"
    return f"Won {wins} of {games}. The win rate is {wins / games:.0%} {margin}."
