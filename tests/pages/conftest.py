import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True)
def own_blas_threads():
    """The dashboard leaves its process one BLAS thread, which rounds differently. Later tests get theirs back."""
    with threadpool_limits(None):
        yield
