import pytest
import random_calls


@pytest.mark.parametrize("seed", range(30))
def test_random_calls_give_no_crash_and_no_nan(seed):
    random_calls.run(seed)
