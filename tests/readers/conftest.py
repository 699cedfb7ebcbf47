import pytest


@pytest.fixture
def file(tmp_path):
    """Writes text or bytes to a new file, and gives its path."""

    def write(content, name="input"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
