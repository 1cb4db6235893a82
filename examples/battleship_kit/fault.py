"""What ends a run."""


class Fault(Exception):
    """Its text is a sentence for the bot's author."""
