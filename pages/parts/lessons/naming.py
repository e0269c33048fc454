"""Lesson 7: two agents with different meaning spaces come to agree."""

from neurosem_core import Atlas
from neurosem_core.figures.lessons.maps import agents_figure
from neurosem_core.lessons.agents import Meeting, meet
from pages.parts.lessons.controls import SAMPLE_CODE, sample, slider
from pages.parts.lessons.frame import Step, View
from pages.parts.lessons.structure import THINGS
from pages.shared.atlas import cached, current_atlas

_UNSEEN = (
    "cattle wolf snake meat beer corn bass choir symphony bay hill desert boat railway vehicle prince priest lawyer"
)
_GAMES = 150


def games() -> View:
    game, n_names = slider("Games played", "games", 0, _GAMES, 0), slider("Names", "names", 2, 8, 5)
    meeting = _meeting(current_atlas(), n_names)
    now = meeting.curves.loc[game]
    return View(
        agents_figure(meeting, game),
        f"After {game} games, they give {now['played']:.0%} of the things the same name",
        f"A colour and shape is a name. Chance would give {now['chance']:.0%}. On {len(_UNSEEN.split())} things that "
        f"they never played about, they agree on {now['unseen']:.0%}.",
        f"Agent A knows words by {meeting.views[0].shape[1]} dimensions of counts, and agent B by the open atlas's "
        f"{meeting.views[1].shape[1]}. Each keeps a prototype for every name, and names a thing by the nearest. In a "
        "game both see one thing, one names it, and each moves its prototype of that name towards its own view of it.",
        f"from neurosem_core.lessons.agents import meet{SAMPLE_CODE}\nplayed = {THINGS.split()!r}\nunseen = "
        f"{_UNSEEN.split()!r}\nmeet(sample.vocabulary, sample.counts, atlas, played, unseen, {n_names}, "
        f"{_GAMES}).curves",
    )


@cached(16)
def _meeting(atlas: Atlas, n_names: int) -> Meeting:
    return meet(sample().vocabulary, sample().counts, atlas, THINGS.split(), _UNSEEN.split(), n_names, _GAMES)


QUESTION = "Do we mean the same?"
STEPS = [
    Step(
        "Naming games",
        games,
        "Two agents learnt their meanings in different ways, and neither can look inside the other. They can only "
        "point at a thing, say a name, and adjust.",
        "Play until the colours match. Have the points moved? Then allow more names: what do they still disagree "
        "about?",
    ),
]
