"""How does each method work? Ten lessons for a projector."""

from pages.parts.lessons.frame import show_lesson
from pages.shared.page import start_page

start_page()
show_lesson()
