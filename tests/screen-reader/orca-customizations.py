"""Orca loads this at start. It logs what Orca hands to the synthesiser, and changes none of it."""

import html
import os
import re
import time

import orca.debug
import speechd

OUTCOMES = {speechd.CallbackType.END: "heard", speechd.CallbackType.CANCEL: "cut"}


def record(event, text):
    with open(os.environ["SPEECH_LOG"], "a", encoding="utf-8") as log:
        log.write(f"{time.time():.2f}\t{event}\t{text}\n")


def plain_text(ssml):
    """The words of an utterance, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", ssml)).split())


def logging_speak(speak):
    def logged(client, ssml, callback=None, event_types=None):
        text = plain_text(ssml)

        def on_progress(kind, **details):
            if kind in OUTCOMES:
                record(OUTCOMES[kind], text)
            if callback and (event_types is None or kind in event_types):
                callback(kind, **details)

        record("said", text)
        return speak(client, ssml, on_progress)

    return logged


def logging_name(say_name):
    """A character or a key that is spoken by its name reports no progress."""

    def logged(client, name):
        record("said", name)
        return say_name(client, name)

    return logged


speechd.SSIPClient.speak = logging_speak(speechd.SSIPClient.speak)
speechd.SSIPClient.char = logging_name(speechd.SSIPClient.char)
speechd.SSIPClient.key = logging_name(speechd.SSIPClient.key)

# Orca is killed at the end, and would lose what its debug log had buffered.
if orca.debug.debugFile:
    orca.debug.debugFile.reconfigure(line_buffering=True)
