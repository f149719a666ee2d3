import os

import pytest
import random_calls

SEEDS = 30 if "ASAN_OPTIONS" in os.environ else 5  # `make sanitize` runs them all, and sees more.


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_calls_give_no_crash_and_no_nan(seed):
    random_calls.run(seed)
