"""Where does this word, sense or phrase show in the brain?"""

from pages.parts.brain.choice import choose
from pages.parts.brain.details import show_details
from pages.parts.brain.viewer import show_viewer
from pages.shared.page import start_page

start_page("Brain", "Where does this word, sense or phrase show?")
choice = choose()
show_details(choice, show_viewer(choice))
