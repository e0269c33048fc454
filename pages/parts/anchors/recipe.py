"""The visitor picks anchors and a map, sees what that does, and may keep it."""

import shlex

import streamlit as st

from neurosem_core import Atlas, NeurosemError
from neurosem_core.alignment.recipe import MAPS, PAPER, STRATEGIES, Recipe
from neurosem_core.errors import quoted
from neurosem_core.figures.matrices import topic_cosines_figure
from neurosem_core.studies.anchor_comparison import ALL, anchor_counts
from neurosem_core.studies.anchor_recipes import save_atlas, under_alignment
from neurosem_core.studies.portrait import portrait
from pages.parts.anchors.own_list import own_list
from pages.shared.atlas import current_atlas
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.library import atlas_shelf, chosen_atlas
from pages.shared.page import friendly_errors
from pages.shared.recipe import choose_recipe, recipe_code, under_recipe
from pages.shared.settings import visitors_trusted
from pages.shared.text import link
from pages.shared.words import example_words, known_word, search_box

_SHOWN = "recipe-in-controls"


def show_recipe(atlas: Atlas) -> None:
    base, present = current_atlas(), atlas.alignment.recipe
    controls, result = st.columns([2, 5], gap="large")
    with controls, friendly_errors():
        wanted = _choose(atlas)
        if wanted and wanted != present:
            with st.spinner("Aligning every topic…"):
                under_recipe(base, wanted)  # A refusal leaves the last good recipe in force.
            choose_recipe(wanted)
            st.rerun()
    with controls:
        with st.container(horizontal=True):
            st.button("The paper's recipe", on_click=_start_from, args=(PAPER,))
            st.button("The default", on_click=_start_from, args=(None,))
        _show_saving(atlas)
    with result:
        _show_effect(base, atlas)
    show_code(
        f"{recipe_code(atlas)}from neurosem_core.studies.anchor_recipes import save_atlas\n\n"
        'atlas.alignment.cosine\nsave_atlas(atlas, "realigned")'
    )


def _start_from(recipe: Recipe | None) -> None:
    choose_recipe(recipe)
    st.session_state.pop(_SHOWN, None)


def _choose(atlas: Atlas) -> Recipe | None:
    """Draw the controls. They follow the recipe when a link or the way back to the default changes it."""
    present, state = atlas.alignment.recipe, st.session_state
    counts = sorted({*anchor_counts(atlas), *(r.n_anchors for r in (present, PAPER) if r.n_anchors)})
    # Where the slider waits while every word is taken, so that the next strategy makes a real choice.
    unlimited = min(8 * atlas.space.n_dims, anchor_counts(atlas)[-1]) if present.anchors == "all" else ALL
    if state.get(_SHOWN) != atlas.fingerprint or "recipe-anchors" not in state:
        state[_SHOWN] = atlas.fingerprint
        state["recipe-anchors"], state["recipe-map"] = present.anchors, present.map
        state["recipe-count"], state["recipe-seed"] = str(present.n_anchors or unlimited), present.seed
    strategy = st.selectbox("Anchors", list(STRATEGIES), format_func=STRATEGIES.__getitem__, key="recipe-anchors")
    words = own_list(atlas) if strategy == "own" else ()
    seed = st.number_input("Draw", 0, step=1, key="recipe-seed") if strategy == "random" else 0
    options, everything = [*map(str, counts), ALL], strategy == "all"
    count = st.select_slider("Most anchors a topic", options, key="recipe-count", disabled=everything)
    kind = st.segmented_control(
        "Map", list(MAPS), required=True, format_func=MAPS.__getitem__, key="recipe-map", wrap=True
    )
    if strategy == "own" and not words:
        return None
    return Recipe(strategy, None if everything or count == ALL else int(count), kind or present.map, words, seed)


def _show_effect(base: Atlas, atlas: Atlas) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        text = search_box(max(example_words(atlas), key=lambda word: len(atlas.places(word)[0]) > 1), width=200)
        onward = link(
            "See the Alignment page under this recipe", "alignment", **({"word": text} if text in atlas else {})
        )
        st.html(onward)
    with friendly_errors():
        word = known_word(atlas, text, "anchors")
        found = portrait(base, word)
        if len(found.topics) < 2:
            raise NeurosemError(f"{quoted(word)} has a vector in one topic only. Try a commoner word.")
        views = {"the default": base} | ({} if atlas is base else {"your recipe": atlas})
        columns = st.columns(2, gap="medium")
        if atlas is base:
            columns[1].caption("Change the anchors or the map, and the same cosines under your recipe appear here.")
        for (name, view), column in zip(views.items(), columns, strict=False):
            with column:
                show_figure(
                    topic_cosines_figure(under_alignment(found, view)),
                    f"cosines-{name.split()[-1]}",
                    f"“{word}” between topics: {name}",
                    f"Cosines between its aligned vectors. Held-out cosine {view.alignment.cosine:.3f}.",
                )


def _show_saving(atlas: Atlas) -> None:
    with st.popover("Save as a new atlas", icon=":material/save:"), friendly_errors():
        if visitors_trusted():
            shelf = atlas_shelf()
            name = st.text_input("Name", "realigned", key="saved-name").strip()
            if st.button("Save", type="primary"):
                save_atlas(atlas, shelf.new_folder(name))
                st.html(link(f"Saved. Open {name}", "anchors", atlas=name))
        st.caption("On the command line")
        st.code(_command(atlas.alignment.recipe), language="bash", wrap_lines=True)


def _command(recipe: Recipe) -> str:
    anchors = ["--anchor-list", "WORDS.txt"] if recipe.words else ["--anchors", recipe.anchors]
    seed = ["--seed", str(recipe.seed)] if recipe.seed else []
    folder = [] if chosen_atlas() is None else ["--atlas", "DIR"]
    options = [*folder, *anchors, "--n-anchors", str(recipe.n_anchors or ALL), "--map", recipe.map, *seed]
    return shlex.join(["neurosem", "realign", *options, "--out", "realigned"])
