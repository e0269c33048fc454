"""Vectors in; vectors, tables and reports out."""
