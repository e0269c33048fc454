"""The literature model: where papers that use a word report their peaks."""
