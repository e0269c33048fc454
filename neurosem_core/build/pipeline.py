"""The build's stages, in order."""

import errno
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from neurosem_core.alignment.alignment import Alignment, align
from neurosem_core.atlas import Atlas
from neurosem_core.atlas.store import ATLAS, Contents, Topic, write_atlas
from neurosem_core.build.senses import find_senses
from neurosem_core.build.settings import ADVISED_TOKENS, BuildSettings, plan_build
from neurosem_core.build.spaces import shrink_to_fit, train_global_space, train_topic_spaces
from neurosem_core.build.topics import WORDS_PER_DIM, find_topics, load_topics
from neurosem_core.build.workspace import Workspace, open_workspace
from neurosem_core.corpus.encode import encode_corpus
from neurosem_core.corpus.encoded import Corpus
from neurosem_core.corpus.phrases import join_phrases
from neurosem_core.corpus.readers import ReadOptions, list_files, read_documents
from neurosem_core.corpus.tokens import normalise
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.progress import Progress, silent
from neurosem_core.spaces.space import Space
from neurosem_core.workers import Workers

_THIN_TOPIC_TOKENS = 100_000


def build_atlas(
    paths: Iterable[str | PathLike[str]] | str | PathLike[str],
    out: str | PathLike[str],
    settings: BuildSettings | None = None,
    options: ReadOptions | None = None,
    *,
    replace: bool = False,
    workers: Workers | None = None,
    progress: Progress = silent,
) -> Atlas:
    """Build an atlas from files and folders of text, and open it.

    Finished stages wait in `OUT.building`, so the same call goes on where a stopped one ended. An atlas at `out` is
    replaced only with `replace`, and only by a finished one.
    """
    sources = [Path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
    target, settings, options = Path(out), settings or BuildSettings(), options or ReadOptions()
    workers = workers or Workers()
    if options.by and settings.n_topics:
        raise NeurosemError("With --by there is a space for each label. Leave out --topics.")
    ATLAS.check_target(target, replace)
    try:
        with open_workspace(target) as workspace:
            corpus = _encode(workspace, sources, settings, options, workers, progress)
            write_atlas(_learn(workspace, corpus, settings, options.by, workers, progress), target, replace)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise NeurosemError(
            f"The disk has no room for {target}. Free some and run the same build again: finished stages are kept."
        ) from None
    return Atlas.open(target)


def _encode(
    workspace: Workspace,
    sources: list[Path],
    settings: BuildSettings,
    options: ReadOptions,
    workers: Workers,
    progress: Progress,
) -> Corpus:
    files = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in list_files(sources)]
    keep = [normalise(word) for word in settings.keep]

    def fill(folder: Path) -> None:
        encode_corpus(read_documents(sources, options, progress), folder, settings.min_count, keep, workers)

    corpus = Corpus(workspace.stage("corpus", [files, asdict(options), settings.min_count, keep], fill))
    if not settings.phrases:
        return corpus
    join = partial(join_phrases, corpus, progress=progress)
    return Corpus(workspace.stage("phrases", corpus.folder.name, join))


def _learn(
    workspace: Workspace, corpus: Corpus, settings: BuildSettings, by: str | None, workers: Workers, progress: Progress
) -> Contents:
    plan, seed = plan_build(settings, len(corpus.tokens)), settings.seed
    n_topics, n_dims = None if by else plan.n_topics, plan.global_space.n_dims

    find = partial(find_topics, corpus, n_topics, n_dims, seed, progress)
    topics_folder = workspace.stage("topics", [corpus.folder.name, n_topics, n_dims, seed], find)
    split, notes = load_topics(corpus, topics_folder)

    train = partial(train_global_space, corpus, plan.global_space, seed, progress)
    global_folder = workspace.stage("global", [corpus.folder.name, asdict(plan.global_space), seed], train)
    space = Space.load(global_folder)

    place = workspace.place("spaces", [topics_folder.name, asdict(plan.topic_spaces), seed])
    spaces = train_topic_spaces(corpus, split.sentences, plan.topic_spaces, seed, place, workers, progress)
    if megabytes := settings.topic_megabytes:
        spaces = shrink_to_fit(spaces, corpus.vocabulary.counts, megabytes)
        if min(map(len, spaces)) < WORDS_PER_DIM * n_dims:
            raise NeurosemError(f"In {megabytes:g} MB a topic keeps too few words to align. Raise --topic-megabytes.")

    def fit_maps(folder: Path) -> None:
        progress("Alignment", 0)
        align(space, spaces, settings.recipe, corpus.vocabulary).save(folder)
        progress("Alignment", 1)

    inputs = [global_folder.name, place.name, megabytes, asdict(settings.recipe)]
    alignment = Alignment.load(workspace.stage("alignment", inputs, fit_maps))

    induce = partial(find_senses, corpus, split, global_folder, settings.sentences, seed, workers, progress)
    senses_folder = workspace.stage("senses", [global_folder.name, topics_folder.name, settings.sentences], induce)

    lengths = np.diff(corpus.sentences)
    topics = list(map(Topic, split.names, [int(lengths[own].sum()) for own in split.sentences], split.titles))
    chosen = {
        name: value for name, value in vars(settings).items() if name != "recipe"
    }  # The alignment stores its own.
    facts = {
        "source": "labels" if by else "lda",
        "ordered": split.ordered,
        "notes": notes + _cautions(len(corpus.tokens), topics) + alignment.cautions(split.names),
        "settings": {**chosen, **asdict(plan), "n_topics": len(topics), "n_dims": n_dims, "by": by},
        "corpus": {"fingerprint": corpus.fingerprint, "documents": len(corpus.titles), "tokens": len(corpus.tokens)},
    }
    extras = sorted(senses_folder.iterdir())
    return Contents(corpus.vocabulary, space, topics, spaces, alignment, split.model, facts, extras, bool(megabytes))


def _cautions(n_tokens: int, topics: Sequence[Topic]) -> list[str]:
    """What is too thin to trust."""
    notes = []
    if n_tokens < 0.9 * ADVISED_TOKENS:
        notes.append(f"The corpus has only {n_tokens:,} words: trust only the vectors of common words.")
    if thin := [quoted(topic.label) for topic in topics if topic.n_tokens < _THIN_TOPIC_TOKENS]:
        notes.append(f"Too thin to trust, with under {_THIN_TOPIC_TOKENS:,} words of text: {', '.join(thin)}.")
    return notes
