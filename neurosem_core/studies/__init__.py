"""Questions asked of an atlas, answered as tables and frozen records."""
