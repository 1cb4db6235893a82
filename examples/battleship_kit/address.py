"""Where to play, from a link as people paste it."""

import hmac
import re
import secrets
import uuid
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from .fault import Fault

USUAL_PORT = 7878
CODE = re.compile(r"[2-9A-HJKMNP-TV-Z]{6}", re.IGNORECASE)
EXAMPLE = "http://192.168.1.20:7878/K7MQ2X"
SECRET_FILE = ".battleship-bot"


class Address(NamedTuple):
    socket_url: str
    # Empty for a server's own address.
    code: str

    @staticmethod
    def read(link: str, has_code: bool) -> "Address":
        """Without `has_code`, the link's whole path is the server's."""
        text = link.strip().strip("<>()\"'.,!")
        has_scheme = "://" in text
        try:
            parts = urlsplit(text if has_scheme else f"http://{text}")
            port = parts.port
        except ValueError as fault:
            raise Fault(f"{link!r} is not a link: {fault}.") from None
        scheme = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}.get(parts.scheme)
        if not scheme or not parts.hostname:
            raise Fault(f"{link!r} is not a link, such as {EXAMPLE}.")

        folders = [folder for folder in parts.path.split("/") if folder]
        code = ""
        if has_code:
            code = re.sub("[- ]|%20", "", folders.pop()) if folders else ""
            if not CODE.fullmatch(code):
                raise Fault(f"{link!r} is not a game's whole link, such as {EXAMPLE}.")
        if folders[-1:] != ["ws"]:
            folders.append("ws")
        host = parts.netloc if has_scheme or port else f"{parts.netloc}:{USUAL_PORT}"
        return Address(f"{scheme}://{host}/{'/'.join(folders)}", code)

    def lasting_token(self, nick: str) -> str:
        """The same on every run, so that a bot which is mended and started again gets its seat back."""
        seat = f"{self.socket_url} {self.code.upper()} {nick}"
        digest = hmac.digest(own_secret(), seat.encode(), "sha256")
        return str(uuid.UUID(bytes=digest[:16], version=4))


def own_secret() -> bytes:
    """If it cannot be kept, a seat lasts only for this run."""
    fresh = secrets.token_bytes(32)
    try:
        file = Path.home() / SECRET_FILE
        if not file.exists() or file.stat().st_size == 0:
            file.touch(mode=0o600)
            file.write_bytes(fresh)
        return file.read_bytes()
    except (OSError, RuntimeError):
        return fresh
