"""Loaders of public data sets, each in the format that its makers gave it."""
