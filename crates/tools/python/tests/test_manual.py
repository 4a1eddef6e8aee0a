"""The examples of `docs/python.md`. A `text` block is what the one before it prints."""

import importlib.util
import re
import shutil
from pathlib import Path

HERE = Path(__file__).parent


def test_examples(run_script, tmp_path):
    blocks = re.findall(r"```(python|text)\n(.*?)```", (HERE.parents[3] / "docs/python.md").read_text(), re.DOTALL)
    if not importlib.util.find_spec("jax"):
        blocks = [(kind, text) for kind, text in blocks if "import jax" not in text]
    shutil.copy(HERE / "Poly.td", tmp_path)
    output = run_script("".join(text for kind, text in blocks if kind == "python"))
    assert output.split() == "".join(text for kind, text in blocks if kind == "text").split()
