"""The methods that only the lessons use. Each works on any corpus; the lessons run them on small texts and counts."""
