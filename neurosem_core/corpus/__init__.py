"""From files of text to arrays of word ids."""
