import os
import shutil
import subprocess
import sys
from pathlib import Path

import histnorm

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


def test_a_cached_kernel_follows_an_edit_to_another_file(tmp_path):
    package = tmp_path / "histnorm"
    shutil.copytree(Path(histnorm.__file__).parent, package)
    (package / "caller.py").write_text(CALLER)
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

    (package / "callee.py").write_text(CALLEE.format(1))
    assert [run(), run()] == [("1", True), ("1", False)]
    (package / "callee.py").write_text(CALLEE.format(2))
    assert run() == ("2", True)
