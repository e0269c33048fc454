"""The lessons' figures: one height, and type large enough for a projector."""
