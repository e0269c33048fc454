"""Benchmarks: their data sets, the tasks that score an atlas on them, and the stored results."""
