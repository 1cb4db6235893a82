"""A Battleship bot that fires at random. It places the default fleet on a grid of 9 or more.

pip install websockets
python3 examples/bot.py ws://localhost:7878/ws K7MQ2X
"""

import json
import random
import sys
import uuid

from websockets.sync.client import connect


def play(url: str, code: str) -> str:
    with connect(url) as socket:

        def send(**message: object) -> None:
            socket.send(json.dumps(message))

        send(type="join", protocol=1, nick="Bot", token=str(uuid.uuid4()), code=code)
        fired_after = None
        for frame in socket:
            message = json.loads(frame)
            if message["type"] == "error":
                sys.exit(f"Refused: {message['code']}")
            if message["type"] != "update":
                continue
            view = message["view"]
            if view["phase"] == "over":
                return "I won." if view["winner"] == view["seat"] else "I lost."
            if message["event"]["type"] == "attached":
                rows = range(1, 2 * len(view["rules"]["fleet"]), 2)
                send(type="place", ships=[{"at": f"A{row}", "dir": "h"} for row in rows])
            # An update that stores nothing repeats `seq`, and must not cause a second shot.
            elif view["turn"] == view["seat"] and message["seq"] != fired_after:
                fired_after = message["seq"]
                grid = view["players"][1 - view["seat"]]["grid"]
                untried = [(x, y) for y, row in enumerate(grid) for x, mark in enumerate(row) if mark == "."]
                x, y = random.choice(untried)
                send(type="fire", at=f"{chr(ord('A') + x)}{y + 1}")
    return "The server closed the connection."


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(play(sys.argv[1], sys.argv[2]))
