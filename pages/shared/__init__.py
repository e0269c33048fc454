"""What the pages share: the open atlas, the selected word, and how tables and figures are shown."""
