"""How numba kernels are compiled.

Kernels are serial and release the GIL. Python threads run them side by side, which keeps numba's threading layer, and
its crashes under a threaded server, out of the process.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_dir

if not os.access(Path(__file__).parent, os.W_OK):
    os.environ.setdefault("NUMBA_CACHE_DIR", user_cache_dir("neurosem"))

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# All of fastmath but the assumption that NaN and infinity never occur.
_FASTMATH = {"reassoc", "contract", "arcp", "nsz"}


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the machine code on disk."""
    compiled: Any = numba.njit(nogil=True, cache=True, fastmath=_FASTMATH, error_model="numpy")(function)
    return compiled
