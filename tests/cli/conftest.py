import pytest
from click.testing import CliRunner

from corefkit._cli import cli


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty directory, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, status=0):
        outcome = CliRunner().invoke(cli, line.split(), catch_exceptions=False)
        assert outcome.exit_code == status, outcome.stderr
        return outcome

    return invoke
