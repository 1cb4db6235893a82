"""A link to a server, which mends itself."""

import json
import re
import secrets
import sys
import time
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from .board import Json
from .fault import Fault

# A server's usual limit is 200 messages a second.
SECONDS_BETWEEN_MESSAGES = 1 / 180
SECONDS_BETWEEN_DIALS = 1.0
CODE_SYMBOLS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"

ADVICE = {
    "unknown_code": "No game has that code. Check the link.",
    "game_full": "That game already has both its players.",
    "nick_taken": "Another player has that name. Choose your own with --name.",
    "replaced": "Another bot with this name has taken the seat. Give each its own with --name.",
    "wrong_password": "This server needs its password to start a game. Give it with --password.",
}


class Refusal(Fault):
    """The server's answer was an error."""

    def __init__(self, error: Json) -> None:
        self.code = error["code"]
        self.limit = error.get("limit")
        reason = "".join(letter for letter in str(error.get("message")) if letter.isprintable())
        super().__init__(ADVICE.get(self.code, f"The server refused: {reason}."))


class Connection:
    """After a cut, it dials until the server is back, and then takes its places again."""

    def __init__(self, url: str, code: str = "") -> None:
        self.url = f"{url}?lane={lane_of(code)}"
        self.view: Json = {}
        self.tournament: Json = {}
        # By type: the messages that take this connection's places back.
        self.ways_back: dict[str, Json] = {}
        self.sent = 0
        self.next_send_at = 0.0
        self.open_socket = ExitStack()
        try:
            self.socket = self.dial()
        except (OSError, ValueError, WebSocketException) as fault:
            raise Fault(f"No Battleship server answers at {url} ({fault}). Is it running?") from None

    def dial(self) -> ClientConnection:
        return self.open_socket.enter_context(connect(self.url, compression=None, close_timeout=1))

    def close(self) -> None:
        self.open_socket.close()

    def enter(self, message: Json) -> None:
        """Joins a room or a tournament, and does so again after every cut."""
        while not self.ask(message):
            pass
        self.ways_back[message["type"]] = message

    def ask(self, message: Json) -> bool:
        """False if it is not known to have happened. The view is then fresh, so decide again."""
        try:
            self.exchange(message)
            return True
        except (ConnectionClosed, Refusal) as fault:
            self.recover_from(fault)
            return False

    def wait(self) -> None:
        """Until something has changed."""
        try:
            self.receive()
        except (ConnectionClosed, Refusal) as fault:
            self.recover_from(fault)

    def exchange(self, message: Json) -> None:
        time.sleep(max(0.0, self.next_send_at - time.monotonic()))
        self.next_send_at = time.monotonic() + SECONDS_BETWEEN_MESSAGES
        self.sent += 1
        self.socket.send(json.dumps(message | {"id": self.sent}))
        while self.receive().get("id") != self.sent:
            pass

    def receive(self) -> Json:
        message: Json = json.loads(self.socket.recv())
        if message["type"] == "error":
            raise Refusal(message)
        if message["type"] == "update":
            self.view = message["view"]
        elif message["type"] == "tournament":
            self.tournament = message
        return message

    def recover_from(self, fault: Exception) -> None:
        if isinstance(fault, Refusal) and fault.code == "unknown_code" and self.ways_back:
            raise Fault("The server has closed this game.")
        if not is_passing(fault):
            raise fault
        print("The link is lost. Trying again...", file=sys.stderr)
        while not self.come_back():
            pass
        print("The link is back.", file=sys.stderr)

    def come_back(self) -> bool:
        self.close()
        time.sleep(SECONDS_BETWEEN_DIALS)
        try:
            self.socket = self.dial()
            for message in self.ways_back.values():
                self.exchange(message)
            return True
        except (OSError, WebSocketException, Refusal) as fault:
            if not is_passing(fault):
                raise
            return False


def lane_of(code: str) -> str:
    """How a code begins, by which a proxy picks a node. With no code yet, any will do."""
    symbols = re.findall(f"[{CODE_SYMBOLS}]", code.upper())
    return "".join(symbols[:2] or [secrets.choice(CODE_SYMBOLS) for _ in range(2)])


def is_passing(fault: Exception) -> bool:
    """Whether trying again can help."""
    if not isinstance(fault, Refusal):
        return True
    return bool(fault.code == "unavailable" or fault.limit == "messages_per_second")
