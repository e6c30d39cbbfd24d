"""Ctrl-C, progress, threads and processes."""

import concurrent.futures
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import othorro
from conftest import TIMEOUT, after
from othorro import Batch, Batched, Position

ENDLESS = {
    "perft": lambda **options: othorro.perft(Position(), 30, threads=1, **options),
    "perft on threads": lambda **options: othorro.perft(Position(), 30, threads=3, hash=16, **options),
    "reference": lambda **options: othorro.perft(Position(), 30, backend="reference", **options),
    "search": lambda **options: othorro.search(Position(), 40, threads=2, **options),
    "search for a time": lambda **options: othorro.search(Position(), time=1e6, **options),
    "function of one": lambda **options: othorro.search(Position(), 40, evaluation=othorro.evaluate, **options),
    "function of many": lambda **options: othorro.search(
        Position(), 40, evaluation=Batched(lambda b, _: b.sum((1, 2))), **options
    ),
    "solve": lambda **options: othorro.solve(Position(), **options),
    "compare": lambda **options: othorro.compare(Position(), 30, limit=1e9, **options),
    "verify": lambda **options: othorro.verify(positions=10**6, **options),
    "verify a program": lambda **options: othorro.verify(against="sleep 1000", timeout=1000, **options),
    "match": lambda **options: othorro.match("ordered:40", "greedy", **options),
    # The caller's thread is likely to get the first board, and then only waits for the other.
    "batch": lambda **options: Batch.from_positions([after(99), Position()]).solve(threads=2, **options),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_another_thread_runs_and_ctrl_c_stops(name):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell starts a background job with it ignored.
    typist = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            typist.start()
            ENDLESS[name]()
    finally:
        typist.cancel()
    assert othorro.perft(Position(), 3) == 56
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)


@pytest.mark.parametrize("name", ENDLESS)
def test_progress_comes_on_the_callers_thread_and_may_raise(name):
    def progress(_):
        raise LookupError(threading.current_thread())

    with pytest.raises(LookupError) as caught:
        ENDLESS[name](progress=progress)
    assert caught.value.args == (threading.current_thread(),)


def test_progress_rises_to_the_whole():
    for call in (
        lambda tell: othorro.perft(Position(), 12, progress=tell),
        lambda tell: othorro.divide(Position(), 3, progress=tell),
        lambda tell: othorro.search(Position(), 3, progress=tell),
        lambda tell: othorro.compare(Position(), [1, 2], progress=tell),
        lambda tell: Batch(5000).search(3, progress=tell),
        lambda tell: othorro.verify(sizes=4, progress=tell),
        lambda tell: othorro.tournament(dict.fromkeys("abc", "greedy"), progress=tell),
    ):
        shares = []
        call(shares.append)
        assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1


def test_a_solves_bounds_close_in():
    bounds = []
    score = othorro.solve(after(42), progress=bounds.append).score
    assert all(lower <= score <= upper for lower, upper, _ in bounds) and bounds[-1][:2] == (score, score)


def work(position):
    return (
        othorro.perft(position, 6, threads=2),
        othorro.search(position, 3, evaluation=othorro.evaluate, threads=2).value,
        othorro.solve(position, threads=2).score,
        position.with_side("X"),
    )


POSITIONS = [after(20, 6, seed=seed) for seed in range(8)]


def test_several_threads():
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, POSITIONS)) == list(map(work, POSITIONS))


@pytest.mark.filterwarnings("ignore:.*fork")  # JAX, which another test loads, warns of every fork.
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_several_processes(method):
    expected = list(map(work, POSITIONS))
    with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert list(pool.map(work, POSITIONS, timeout=TIMEOUT)) == expected
        assert pool.submit(othorro.verify, sizes=4, positions=3).result(TIMEOUT)
        assert isinstance(pool.submit(Position, 1).exception(TIMEOUT), othorro.Error)


def test_verify_beside_busy_threads():
    done = threading.Event()

    def repeat(task):
        expected = task()
        while not done.is_set():
            assert np.array_equal(task(), expected)

    matrix = np.arange(400.0 * 400).reshape(400, 400) % 7
    tasks = [
        lambda: matrix @ matrix,
        lambda: othorro.solve(after(50, flat=True)).score,
        lambda: len(str(list(range(9999)))),
    ]
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        busy = [pool.submit(repeat, task) for task in tasks]
        try:
            assert all(othorro.verify(sizes=[4, 9], positions=2, seed=seed) for seed in range(8))
        finally:
            done.set()
        assert [task.exception(TIMEOUT) for task in busy] == [None] * 3


@pytest.mark.parametrize(
    "call", ["perft(Position(), 30)", "search(Position(), 40, evaluation=evaluate, threads=2)", "perft(Position(), 1)"]
)
def test_a_daemon_thread_may_be_at_work_at_the_exit(call):
    script = f"""
import threading, time
from othorro import *
def work():
    while True:
        {call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=TIMEOUT)
    assert (done.returncode, done.stderr) == (0, "")
