"""A strategy in a seat."""

import sys
import uuid
from collections.abc import Iterator

from .board import Json
from .connection import Connection, Refusal
from .strategy import Strategy

# The clock or the opponent was quicker, and the view already shows it.
OVERTAKEN = ("wrong_phase", "not_your_turn", "already_fired")


class Player:
    def __init__(
        self, strategy: Strategy, url: str, nick: str, token: str | None = None, code: str = ""
    ) -> None:
        """The `code` is that of the room or the tournament that it is about to join."""
        self.strategy = strategy
        self.identity = {"protocol": 1, "nick": nick, "token": token or str(uuid.uuid4())}
        self.link = Connection(url, code)

    def create(self, options: Json) -> str:
        """Opens a room, and gives its code."""
        while not self.link.ask({"type": "create", **self.identity, **options}):
            pass
        code: str = self.link.view["code"]
        self.link.ways_back["join"] = {"type": "join", **self.identity, "code": code}
        return code

    def join(self, code: str) -> None:
        self.link.enter({"type": "join", **self.identity, "code": code})

    def play_games(self, count: int) -> Iterator[bool]:
        """Plays so many in its room, and says of each whether it won."""
        for _ in range(count):
            # An earlier run may have finished the room's last game.
            if self.link.view["phase"] == "over":
                self.rematch()
            while self.link.view["phase"] != "over":
                self.move_or_wait()
            yield self.has_won()

    def play_tournament(self, code: str) -> Iterator[bool]:
        """Plays each game that it is given until the end, and says of each whether it won."""
        link = self.link
        link.enter({"type": "join_tournament", **self.identity, "code": code})
        finished = None
        while link.tournament["phase"] != "over":
            room = link.tournament["game"]
            if self.has_timed_out():
                print("I was too slow for the clock. Asking for another game...", file=sys.stderr)
                link.ask({"type": "sit_out", "out": False})
                continue
            if room in (None, finished):
                link.wait()
                continue
            self.join(room)
            while link.view["phase"] != "over" and link.tournament["game"] == room:
                self.move_or_wait()
            del link.ways_back["join"]
            if link.view["phase"] == "over":
                finished = room
                yield self.has_won()

    def has_timed_out(self) -> bool:
        """An arena gives such a player no new game until they ask."""
        state = self.link.tournament
        return any(it["number"] == state["you"] and it["state"] == "timed_out" for it in state["players"])

    def has_won(self) -> bool:
        return bool(self.link.view["winner"] == self.link.view["seat"])

    def move_or_wait(self) -> None:
        view = self.link.view
        if view["phase"] in ("waiting", "placing") and not view["players"][view["seat"]]["placed"]:
            self.move(self.strategy.placing(view))
        elif view["turn"] == view["seat"]:
            self.move(self.strategy.shot(view))
        else:
            self.link.wait()

    def rematch(self) -> None:
        ended = self.link.view["game"]
        while (view := self.link.view)["game"] == ended and view["phase"] == "over":
            if view["players"][view["seat"]].get("wants_rematch"):
                self.link.wait()
            else:
                self.move({"type": "rematch"})

    def move(self, message: Json) -> None:
        try:
            self.link.ask(message | {"game": self.link.view["game"]})
        except Refusal as refusal:
            if refusal.code not in OVERTAKEN:
                raise
