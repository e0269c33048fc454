"""What an export can hold. It is apart from the exporter so that `neurosem --help` stays quick."""

PARTS = {
    "global": "Global vectors",
    "topics": "Topic vectors",
    "senses": "Sense vectors",
    "projector": "Embedding Projector",
    "tables": "Tables",
}
