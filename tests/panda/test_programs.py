"""As other people's programs meet it: in a process that has none of the game."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.drawn
def test_imports_the_manual_and_the_examples_in_a_plain_program(tmp_path):
    root = Path(__file__).resolve().parents[2]
    paths = os.pathsep.join([str(root / "src"), str(root / "tests")])
    program = [sys.executable, str(Path(__file__).with_name("plain_program.py"))]
    result = subprocess.run(
        program,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert result.returncode == 0 and result.stdout.endswith("all is well\n"), result.stderr[-3000:]
    assert not list(tmp_path.iterdir())
