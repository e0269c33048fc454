"""Amounts in words."""


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def size(n_bytes: float) -> str:
    return f"{max(n_bytes / 1e6, 1):.0f} MB" if n_bytes < 1e9 else f"{n_bytes / 1e9:.1f} GB"


def amount(count: int, exact: bool = True) -> str:
    if count >= 1e6:
        return f"{'' if exact else '≈ '}{count / 1e6:,.1f} million"
    return f"{count:,}" if exact else f"≈ {float(f'{count:.2g}'):,.0f}"
