"""What an export can hold, and its files' names. Apart from the exporter, so that commands and pages start quickly."""

import re

PARTS = {
    "global": "Global vectors",
    "topics": "Topic vectors",
    "senses": "Sense vectors",
    "projector": "Embedding Projector",
    "tables": "Tables",
}


def file_name(start: str, text: str, suffix: str) -> str:
    """A name that recalls a word or label, and that any file system takes."""
    return "-".join([start, *re.findall(r"\w+", text[:40])]) + suffix
