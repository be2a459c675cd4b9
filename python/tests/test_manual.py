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


def test_the_hopper_bears_its_grains_and_flows_as_beverloo_says(monkeypatch):
    monkeypatch.chdir(MANUAL.parents[1])
    names = {}
    for block in re.findall(r"```python\n(.*?)```", MANUAL.with_name("grains.md").read_text(), re.DOTALL):
        exec(block, names)
    assert abs((names["on_wall"] + names["on_gate"]) / names["weight"] - 1) < 0.01
    assert names["on_gate"] < 0.15 * names["weight"]
    # A cone of 30 degrees lets up to a third more through than the flat floor of that law.
    flat = 0.58 * 0.58 * 2500 * 9.81**0.5 * (0.09 - 1.5 * 0.014) ** 2.5
    assert 0.85 < names["rate"] / flat < 1.35


def test_the_examples_in_the_docstrings_hold():
    for module in (marbles, marbles._pairs, marbles._world):
        failed, attempted = doctest.testmod(module)
        assert attempted and not failed
