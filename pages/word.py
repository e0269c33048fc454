"""What does this word mean, and where?"""

from pages.shared.atlas import current_atlas
from pages.shared.page import start_page
from pages.shared.tables import show_table
from pages.shared.words import select_word

start_page()
atlas = current_atlas()
word = select_word(atlas)
show_table(atlas.neighbours(word), "neighbours", f"The nearest words to “{word}”")
