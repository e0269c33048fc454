import os
import subprocess
import sys

import psutil

from neurosem_core.workers import Workers

_BUSY = """
import os, time
from neurosem_core.workers import Workers
results = Workers(2).map_in_processes(lambda seconds: time.sleep(seconds) or os.getpid(), [0, 600, 600])
print(next(results), flush=True)
next(results)
"""


def test_processes_give_their_results_in_order():
    results = list(Workers(2).map_in_processes(lambda n: (n * n, os.getpid()), range(9)))
    assert [square for square, _ in results] == [n * n for n in range(9)]
    assert os.getpid() not in {pid for _, pid in results}


def test_processes_end_when_their_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", _BUSY], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(100):
        if psutil.wait_procs([worker], timeout=0.2)[0] or worker.status() == psutil.STATUS_ZOMBIE:
            return
    worker.kill()
    raise AssertionError("The worker outlived its parent.")
