import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of corpora and other tools' results."""
    folder = os.environ.get("COREFKIT_DATA")
    if not folder:
        pytest.skip("needs the corpora: set COREFKIT_DATA to their folder")
    return Path(folder)
