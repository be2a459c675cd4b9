import doctest
import re
from pathlib import Path

import marbles
import matplotlib
import numpy as np

MANUAL = Path(__file__).parents[2] / "docs/python.md"


def test_the_code_of_the_manual_runs(tmp_path, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL):
        exec(block, names)
    assert (tmp_path / "rdf.png").exists()
    # Hard spheres never overlap, are likeliest to touch, and know nothing of those far off.
    r, g = names["r"], names["g"]
    assert g[r < 0.9].max() < 0.05 and g.max() > 2 and r[g.argmax()] < 1.1
    assert np.allclose(g[r > 3.5], 1, atol=0.1)


def test_the_examples_in_the_docstrings_hold():
    for module in (marbles, marbles._pairs, marbles._world):
        failed, attempted = doctest.testmod(module)
        assert attempted and not failed
