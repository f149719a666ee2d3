"""The fuzzers are not run in CI, so this keeps them from going stale."""

import importlib
import random
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["paths", "xaml", "drawings", "messages"])
def test_a_target_accepts_its_example_and_makes_other_inputs(name, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1])
    target, dice = importlib.import_module(f"fuzz.{name}"), importlib.import_module("fuzz.dice")
    target.check(target.EXAMPLE)
    assert len({target.generate(dice.Dice(random.Random(seed).randbytes(1024))) for seed in range(3)}) == 3
