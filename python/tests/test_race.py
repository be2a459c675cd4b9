import json

import marbles
import numpy as np
import pytest

FRAMES = np.random.default_rng(1).random((1, 500, 3)) * 10 + np.arange(10)[:, None, None] * 0.01


def test_a_race_verifies_each_strategy_and_saves_its_report(tmp_path):
    report = marbles.race(FRAMES, radii=0.4, name="my grains")
    assert {row["strategy"]: row["status"] for row in report.rows} == dict.fromkeys(marbles.STRATEGIES, "ok")
    assert "my grains" in str(report) and "my grains" in report.html()
    report.save(tmp_path / "report")
    assert json.loads((tmp_path / "report/results.json").read_text())["rows"] == report.rows


def test_a_bad_frame_is_named():
    frames = FRAMES.copy()
    frames[3, 7, 1] = np.nan
    with pytest.raises(ValueError, match="frame 3, row 7"):
        marbles.race(frames, 1.0)
    with pytest.raises(ValueError, match=r"frame 0 must have the shape"):
        marbles.race(FRAMES[0], 1.0)
    with pytest.raises(ValueError, match="unknown strategy"):
        marbles.race(FRAMES, 1.0, strategies=["octree"])
