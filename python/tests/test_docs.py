import re

import pytest
import steps
import train
from support import ROOT

EXAMPLES = [
    pytest.param(code, id=f"{page}-{number}")
    for page in ("python", "observations")
    for number, code in enumerate(
        re.findall(r"```python\n(.*?)```", (ROOT / f"docs/{page}.md").read_text("utf-8"), re.S)
    )
    # That one needs a cluster, which test_ray.py has.
    if "ray.init" not in code
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_of_the_manual_runs(code):
    assert "assert " in code
    exec(code, {})


def test_a_little_training_beats_random():
    weights = train.train(rounds=5, runner="random")
    assert train.win_rate(weights, "random", 200) > train.win_rate(0 * weights, "random", 200) + 0.1


def test_each_contestant_of_the_benchmark_takes_steps():
    assert all(next(start()) >= 52 for start in steps.CONTESTANTS.values())
