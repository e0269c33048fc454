"""Vector spaces of words, and the methods that learn them."""
