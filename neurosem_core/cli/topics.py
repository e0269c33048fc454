"""Topics as the command line names them."""

from neurosem_core.atlas import Atlas


def named_topic(atlas: Atlas, text: str) -> int:
    """A label comes before a number, since labels may be years."""
    return atlas.topic_id(int(text) if text.isdecimal() and text not in atlas.labels else text)
