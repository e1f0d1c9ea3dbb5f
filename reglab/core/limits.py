"""The error for requests that are understood but declined."""


class Refusal(ValueError):
    """Its message is written for the user: it names the cause and what to change."""
