"""`python -m benchmarks [NAME...]` runs the named benchmarks, or all, and prints one Markdown table."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def main(names: list[str]) -> None:
    found = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name != "__main__")
    modules = {name: import_module(f"benchmarks.{name}") for name in names or found}
    print("| benchmark | what | neurosem | beside | its time | its time ÷ ours | note |\n|" + " --- |" * 7)
    for name, module in modules.items():
        for row in module.run() if hasattr(module, "run") else ():
            times = (
                _duration(row.seconds),
                row.peer,
                _duration(row.peer_seconds),
                f"{row.peer_seconds / row.seconds:.2f}",
            )
            print(f"| `{name}` | {row.what} | {' | '.join(times)} | {row.note} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
