"""Work that other processes take over."""

import os
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from jounce._base import processes


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(processes, "available_cpus", lambda: 3)
    monkeypatch.setattr(processes, "_TRIAL", 0)
    monkeypatch.setattr(processes, "_WORTH_SHARING", -1)


def held_up(*calls):
    """This process waits in its second call, until the others have done what they can."""

    def wait():
        for thread in threading.enumerate():
            if thread.name == "jounce helper":
                thread.join()

    return processes.results_of([int, wait, *calls])[2:]


def test_results_keep_their_order_whichever_process_finds_them():
    results = held_up(*(call for n in range(100) for call in (os.getpid, partial(pow, n, 2))))
    assert results[1::2] == [n * n for n in range(100)]
    assert results[-2] != os.getpid()


def test_an_error_is_raised_here_and_leaves_nothing_behind(capfd):
    threads = threading.active_count()
    with pytest.raises(ZeroDivisionError):
        held_up(os.getpid, partial(divmod, 1, 0), os.getpid)
    assert threading.active_count() == threads
    assert capfd.readouterr() == ("", "")


def test_what_cannot_be_sent_is_done_here():
    assert held_up(lambda: 1, lambda: 2) == [1, 2]


def test_a_process_that_hangs_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(processes, "_PROGRAM", "import time; time.sleep(1000)")
    assert processes.results_of([os.getpid] * 50) == [os.getpid()] * 50


def test_quick_work_starts_no_process(monkeypatch):
    monkeypatch.setattr(processes, "_WORTH_SHARING", 1000)
    assert held_up(os.getpid, os.getpid) == [os.getpid()] * 2


@pytest.mark.parametrize(
    ("name", "value"), [("frozen", True), ("executable", None), ("executable", "python0")]
)
def test_without_a_python_to_start_all_is_done_here(name, value, monkeypatch):
    monkeypatch.setattr(sys, name, value, raising=False)
    assert held_up(os.getpid, os.getpid) == [os.getpid()] * 2
    assert processes.result_apart(os.getpid) is None


def test_what_a_site_prints_at_its_start_does_no_harm(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Booting', end='')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert processes.result_apart(partial(pow, 3, 2)) == 9


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGPIPE")
def test_a_request_that_is_cut_off_does_not_end_the_program():
    program = """
import signal, threading
from functools import partial
from jounce._base import processes

signal.signal(signal.SIGPIPE, signal.SIG_DFL)
processes._PROGRAM, processes._TRIAL, processes._WORTH_SHARING = "", 0, -1
processes.available_cpus = lambda: 2
wait = lambda: [each.join() for each in threading.enumerate() if each.name == "jounce helper"]
print(processes.results_of([int, wait, partial(len, bytes(10**6))])[2])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1000000\n"


def test_modules_in_the_working_folder_are_not_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pickle.py").write_text("raise SystemExit")
    assert processes.result_apart(os.getpid) not in (None, os.getpid())
