import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import histnorm

IMPORT = "from histnorm.constants import VALUE\n"
CALLEE = "from histnorm.support.compiled import inner\n@inner\ndef answer():\n    return {}\n"
CALLER = """from histnorm.callee import answer
from histnorm.support.compiled import kernel
@kernel
def ask():
    return answer()
"""
SCRIPT = (
    "import logging; logging.basicConfig(level=20); from histnorm.caller import ask; print(ask())"
)


@pytest.fixture
def package(tmp_path):
    package = tmp_path / "histnorm"
    shutil.copytree(Path(histnorm.__file__).parent, package)
    (package / "caller.py").write_text(CALLER)
    return package


@pytest.fixture
def run(tmp_path):
    environment = os.environ | {
        "HISTNORM_CACHE": str(tmp_path / "cache"),
        "PYTHONDONTWRITEBYTECODE": "1",
    }

    def run():
        done = subprocess.run(
            [sys.executable, "-c", SCRIPT],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            check=True,
        )
        return done.stdout.strip(), "compiling" in done.stderr

    return run


def test_a_cached_kernel_follows_an_edit_to_another_file(package, run):
    (package / "callee.py").write_text(CALLEE.format(1))
    assert [run(), run()] == [("1", True), ("1", False)]
    (package / "callee.py").write_text(CALLEE.format(2))
    assert run() == ("2", True)


def test_a_cached_kernel_follows_a_constant_from_a_module_without_kernels(package, run):
    (package / "callee.py").write_text(CALLEE.format("VALUE").replace("@", IMPORT + "@"))
    for value in 1, 2:
        (package / "constants.py").write_text(f"VALUE = {value}\n")
        assert run() == (str(value), True)


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_a_truncated_cache_is_mended(package, run, tmp_path, files):
    (package / "callee.py").write_text(CALLEE.format(1))
    run()
    for path in (tmp_path / "cache").rglob(files):
        path.write_bytes(path.read_bytes()[:40])
    assert [run(), run()] == [("1", True), ("1", False)]


def test_other_peoples_functions_still_compile():
    import histnorm.support.compiled  # noqa: F401

    namespace = {}
    exec("def answer(): return 1", namespace)
    assert namespace["answer"].__module__ is None
    assert numba.njit(namespace["answer"])() == 1
