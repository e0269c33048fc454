"""The neural tasks, as the catalogue lists them."""

from neurosem_core.evaluation.neural import concepts, entailment, modalities, sets, similarity, taxonomy
from neurosem_core.evaluation.task import Task

_CONTROL = (
    " Neural is the nouns model's predicted scan. The control projects the same features at random, so only a lead "
    "over it is owed to the brain. Early fusion joins scan and word vector; late fusion averages their results."
)

TASKS = (
    Task(
        "neural-similarity",
        "Similarity from predicted scans",
        "Brain",
        "Do nouns that people find alike get alike predicted scans?",
        "A weight for each voxel's squared difference (Eq 4.4) is learnt on MEN's development pairs of concrete "
        "nouns, and scored on its test pairs. Word vectors use their cosine." + _CONTROL,
        sets.CONCRETE_MEN,
        similarity.run,
    ),
    Task(
        "taxonomy",
        "Taxonomy",
        "Brain",
        "Do predicted scans sort nouns into birds, fruit, tools and the like?",
        "Spectral clustering of 44 nouns by the similarity learnt on MEN. Purity is the share of nouns in their "
        "cluster's largest class." + _CONTROL,
        sets.ESSLLI,
        taxonomy.run,
    ),
    Task(
        "categories",
        "Nouns that nobody was scanned for",
        "Brain",
        "Is a new noun's most similar map that of the same kind of thing?",
        "Battig's ten most typical words in eleven of Mitchell's categories and in thirteen held-out ones, and "
        "ESSLLI's nouns, without the 60 scanned nouns. Each word's map is correlated with the others'." + _CONTROL,
        sets.BATTIG,
        taxonomy.run_categories,
    ),
    Task(
        "modality-classes",
        "Modality classes",
        "Brain",
        "Do predicted scans group nouns by sight, hearing, touch, taste and smell?",
        "Spectral clustering of Sensicon's nouns that have a single modality, by the similarity learnt on MEN. Chance "
        "is the purity of random clusters, which is at least the largest class's share." + _CONTROL,
        sets.SENSICON,
        modalities.run_classes,
    ),
    Task(
        "modality-strength",
        "Modality strength",
        "Brain",
        "How strongly is a noun tied to each of the five modalities?",
        "Eq 4.6 predicts a noun's strength from its similarity to 200 seed nouns, by ridge. Ten-fold cross-validation "
        "on Sensicon's nouns with a strength of 0.1 or more; seeds come from the training folds." + _CONTROL,
        sets.SENSICON,
        modalities.run_strengths,
    ),
    Task(
        "abstract-concepts",
        "Abstract concepts",
        "Brain",
        "Does an encoder fitted on 180 concepts, many of them abstract, serve for any word?",
        "For each person, an encoder is fitted on Pereira's concepts, and Eq 4.4 is learnt on its 250 best predicted "
        "voxels with all of MEN's development pairs. Scores on the test pairs are averaged over people. The control "
        "projects the same features at random. Leave-two-out tests the encoders on the scans themselves.",
        sets.PEREIRA,
        concepts.run_abstract,
    ),
    Task(
        "composition",
        "Composition",
        "Brain",
        "Is a sentence's scan the sum, or the product, of its words' scans?",
        "An encoder fitted on a person's scans of words predicts a sentence's content words. Their sum and product "
        "are correlated with its scan over the 250 best predicted voxels, and with the other sentences' scans.",
        sets.SENTENCE_SCANS,
        concepts.run_composition,
    ),
    Task(
        "entailment",
        "Entailment",
        "Brain",
        "Do predicted scans help to tell whether one sentence follows from another?",
        "A Bi-LSTM with attention is trained once on each representation, which stays frozen. The epoch is chosen on "
        "development pairs. It needs PyTorch." + _CONTROL,
        sets.SNLI,
        entailment.run,
        slow=True,
    ),
)
