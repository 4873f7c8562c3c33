import pytest
from click.testing import CliRunner
from hypothesis import settings

from histnorm.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run `histnorm ARGUMENTS` in an empty folder. It must succeed, unless it is to `fail`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, input=None, fail=False):
        result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
        assert bool(result.exit_code) == fail, result.output
        if fail:
            lines = [
                line for line in result.stderr.splitlines() if not line.startswith("histnorm:")
            ]
            assert len(lines) == 1, result.stderr
        return result

    return run


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a file in the test's folder, and return its path."""

    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
