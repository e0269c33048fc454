"""Topics, and the sub-corpus of each."""
