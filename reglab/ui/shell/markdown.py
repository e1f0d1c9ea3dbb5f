"""Users' text where Streamlit would read it as Markdown."""

import re


def plain_markdown(text: str) -> str:
    """Markdown that shows `text` as it is, for messages that quote users' files."""
    # The word joiner stops addresses from turning into links, and :words: into icons.
    unlinked = re.sub(r"(?i)([:@](?=\S)|ww(?=w\.))", "\\1\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)
