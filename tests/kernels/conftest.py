import numpy as np
import pytest

from corefkit_ext import simd


@pytest.fixture(params=simd.available())
def instruction_set(request):
    simd.use(request.param)
    yield
    simd.use(simd.available()[-1])


@pytest.fixture
def rng():
    return np.random.default_rng(0)
