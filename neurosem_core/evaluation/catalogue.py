"""Every task, by name, in the order in which they are run and shown."""

from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.evaluation import classification, scws, senses, words
from neurosem_core.evaluation.neural import tasks as neural
from neurosem_core.evaluation.task import Task

TASKS = {task.name: task for task in (scws.TASK, *senses.TASKS, *words.TASKS, *classification.TASKS, *neural.TASKS)}

# What the sets' own folders and papers call them.
_OTHER_NAMES = {
    "coarsewsd20": "coarsewsd",
    "simlex999": "simlex",
    "wordsim353": "wordsim",
    "analogy": "analogies",
    "20newsgroups": "newsgroups",
    "msrp": "paraphrases",
}


def find_task(name: str) -> Task:
    plain = name.lower().replace("-", "")
    if (task := TASKS.get(name.lower()) or TASKS.get(_OTHER_NAMES.get(plain, plain))) is None:
        raise NeurosemError(f"There is no task {quoted(name)}. Choose from {', '.join(TASKS)}, or all.")
    return task
