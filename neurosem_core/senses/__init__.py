"""A word's senses: found from its uses with no labels, stored, and recognised in new sentences."""
