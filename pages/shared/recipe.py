"""The visitor's own alignment. Their choice lives in the URL and in their session, so nobody else sees it."""

import streamlit as st

from neurosem_core import Atlas, NeurosemError
from neurosem_core.alignment.recipe import Recipe, split_words
from neurosem_core.errors import quoted
from neurosem_core.storage import digest
from neurosem_core.studies.anchor_recipes import realign
from pages.shared.atlas import cached, current_atlas
from pages.shared.text import as_markdown, link
from pages.shared.words import selected_text

_RECIPE, _WORDS = "recipe", "anchor_list"
_CHOICE, _REFUSAL = "chosen-recipe", "refused-recipe"
_LONGEST_LIST = 6000  # Bytes of a list that a URL still carries.


def with_recipe(atlas: Atlas) -> Atlas:
    """The atlas under the visitor's recipe. One that cannot be applied is dropped, and `show_recipe_note` says why."""
    if not atlas.labels:
        return atlas
    try:
        recipe = _from_url() or st.session_state.get(_CHOICE)
        view = under_recipe(atlas, recipe) if recipe else atlas
    except NeurosemError as error:
        st.session_state[_REFUSAL] = str(error)
        recipe, view = None, atlas
    choose_recipe(None if view is atlas else recipe)
    return view


def under_recipe(atlas: Atlas, recipe: Recipe) -> Atlas:
    return atlas if recipe == atlas.alignment.recipe else _realigned(atlas, digest(vars(recipe)), recipe)


def choose_recipe(recipe: Recipe | None) -> None:
    """Make `recipe` the visitor's choice; None is the atlas's own. Links need not carry it: pages restore it."""
    st.session_state[_CHOICE] = recipe
    query = _as_query(recipe) if recipe else {}
    for name in (_RECIPE, _WORDS):
        if name not in query:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != query[name]:
            st.query_params[name] = query[name]


def show_recipe_note(*, changeable: bool = True) -> None:
    """After `with_recipe`: say that the view is under the visitor's recipe, with the way back to the default."""
    if refusal := st.session_state.pop(_REFUSAL, None):
        st.warning(as_markdown(f"{refusal} This is the atlas's own alignment."), icon=":material/anchor:")
    if (recipe := st.session_state.get(_CHOICE)) is None or not (atlas := current_atlas()).labels:
        return
    cosine = under_recipe(atlas, recipe).alignment.cosine
    with st.container(horizontal=True, vertical_alignment="center", key="recipe-note"):
        st.markdown(
            f":material/anchor: **Your alignment.** {as_markdown(str(recipe))}. "
            f"Held-out cosine {cosine:.3f}; the default has {atlas.alignment.cosine:.3f}."
        )
        if changeable:
            st.html(link("Change it", "anchors", view="Your recipe"), width="content")
        st.button("Back to the default", key="default-recipe", on_click=choose_recipe, args=(None,), type="tertiary")


def recipe_link(label: str, recipe: Recipe) -> str:
    """HTML for a chip that opens the Anchors page under `recipe`, with the selected word."""
    word = {"word": selected_text()} if selected_text() else {}
    return link(label, "anchors", "", view="Your recipe", **_as_query(recipe), **word)


def recipe_code(atlas: Atlas) -> str:
    """For `show_code`: the lines that put `atlas` under the recipe of this view, if it has one."""
    if atlas.fingerprint == atlas.folder.fingerprint:
        return ""
    return (
        "from neurosem_core.alignment.recipe import Recipe\n"
        "from neurosem_core.studies.anchor_recipes import realign\n\n"
        f"atlas = realign(atlas, {atlas.alignment.recipe!r})\n"
    )


@cached(6)
def _realigned(atlas: Atlas, key: str, _recipe: Recipe) -> Atlas:
    return realign(atlas, _recipe)


def _as_query(recipe: Recipe) -> dict[str, str]:
    """`recipe=paper.5000.orthogonal`, with the seed after it for a later random draw."""
    parts = [recipe.anchors, recipe.n_anchors or "all", recipe.map, *([recipe.seed] if recipe.seed else [])]
    words = " ".join(recipe.words)
    fits = 0 < len(words.encode()) <= _LONGEST_LIST and split_words(words) == recipe.words
    return {_RECIPE: ".".join(map(str, parts)), **({_WORDS: words} if fits else {})}


def _from_url() -> Recipe | None:
    if not (text := st.query_params.get(_RECIPE)):
        return None
    words = split_words(st.query_params.get(_WORDS, "")) or getattr(st.session_state.get(_CHOICE), "words", ())
    try:
        anchors, count, kind, *seed = text.split(".", 3)
        n_anchors, draw = None if count == "all" else int(count), int(seed[0]) if seed else 0
    except ValueError:
        raise NeurosemError(f"The link's recipe {quoted(text)} is not like paper.5000.orthogonal.") from None
    if anchors == "own" and not words:
        raise NeurosemError("The link's list of anchors was too long for it. Paste the list on the Anchors page.")
    return Recipe(anchors, n_anchors, kind, words if anchors == "own" else (), draw)
