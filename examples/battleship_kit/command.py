"""The command line."""

import argparse
import json
import re
import sys
from pathlib import Path

from .address import Address
from .board import Json
from .connection import Refusal
from .fault import Fault
from .player import Player
from .series import Series, verdict
from .strategy import Strategy

LEVELS = ("easy", "normal", "hard", "admiral")
USUAL_GAMES = 200
INTERRUPTED = 130


def main(file: str) -> None:
    """Runs the bot whose `place` and `aim` are in this file."""
    bot = Path(file)
    parser = grammar(bot)
    asked = parser.parse_args()
    if not asked.link and not asked.against:
        parser.error("give a game's link, or an opponent with --against")
    try:
        if asked.against:
            play_series(bot, asked)
        else:
            accept_invitation(bot, asked)
    except Fault as fault:
        sys.exit(str(fault))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def grammar(bot: Path) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Plays Battleship with this file's `place` and `aim`.")
    add = parser.add_argument
    add("link", nargs="?", help="of a game or a tournament; with --against, of a server (default: localhost)")
    add("code", nargs="?", help="the game's code, if the link does not end in it")
    add("--against", type=opponent, metavar="WHOM", help=f"{', '.join(LEVELS)}, or another bot's file")
    add("--games", type=count, help=f"how many (default: {USUAL_GAMES} with --against, and otherwise 1)")
    add("--name", default=bot.stem.capitalize()[:32], help="what others see (default: %(default)s)")
    add("--rules", type=rules, default={}, help='with --against, such as \'{"size": 8, "touching": true}\'')
    add("--password", help="with --against, for a server that has one")
    return parser


def opponent(text: str) -> str | Path:
    if text.lower() in LEVELS:
        return text.lower()
    if Path(text).is_file():
        return Path(text)
    raise argparse.ArgumentTypeError(f"{text!r} is neither a file nor one of {', '.join(LEVELS)}")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def rules(text: str) -> Json:
    try:
        chosen = json.loads(text)
    except ValueError:
        chosen = None
    if not isinstance(chosen, dict):
        raise argparse.ArgumentTypeError(f'{text!r} is not JSON such as {{"size": 8}}')
    # A server would ignore a misspelt one.
    if unknown := chosen.keys() - {"size", "fleet", "touching", "turn", "clock_ms"}:
        raise argparse.ArgumentTypeError(f"there is no rule called {min(unknown)!r}")
    return chosen


def play_series(bot: Path, asked: argparse.Namespace) -> None:
    if asked.code or re.search(r"/[2-9A-Z]{6}/?$", asked.link or ""):
        raise Fault("--against starts games of its own. Give it the server's address, with no game's code.")
    server = Address.read(asked.link or "localhost", has_code=False)
    options = {"rules": asked.rules, "password": asked.password}
    games = asked.games or USUAL_GAMES
    wins = Series(server.socket_url, asked.name, bot, asked.against, options).play(games)
    print(verdict(wins, games))


def accept_invitation(bot: Path, asked: argparse.Namespace) -> None:
    address = Address.read(asked.link, has_code=not asked.code)
    code: str = asked.code or address.code
    token = address._replace(code=code).lasting_token(asked.name)
    player = Player(Strategy(bot), address.socket_url, asked.name, token, code)
    try:
        player.join(code)
    except Refusal as refusal:
        if refusal.code != "is_tournament":
            raise
        play_tournament(player, code)
    else:
        if player.link.view["phase"] == "over":
            print("That game is over. Offering a rematch...", file=sys.stderr)
        for won in player.play_games(asked.games or 1):
            print("I won." if won else "I lost.", flush=True)
    player.link.close()


def play_tournament(player: Player, code: str) -> None:
    print("This is a tournament. Waiting for my games...", file=sys.stderr)
    for won in player.play_tournament(code):
        print("I won." if won else "I lost.", flush=True)
    state = player.link.tournament
    ranking = [entrant["number"] for entrant in state["players"]]
    print(f"The tournament is over. My place is {ranking.index(state['you']) + 1} of {len(ranking)}.")
