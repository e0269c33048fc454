"""Projections, Gaussians and groupings of vectors: arrays in, arrays out."""
