"""Encoding models: predict the scans of words from their features, and test the prediction on words left out."""
