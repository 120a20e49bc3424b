import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="module", autouse=True)
def one_blas_thread():
    """As the server has."""
    with threadpool_limits(1, user_api="blas"):
        yield
