"""Threads, signals and forks."""

import _thread
import multiprocessing
import signal
import sys
import threading

import marbles
import numpy as np
import pytest
from test_world import pile

POINTS = np.random.default_rng(1).random((100_000, 2))


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell starts a background job with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def work(world):
    world.step(steps=3)
    return world.hash(), len(marbles.pairs(POINTS, 0.003, threads=2))


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_works_after_its_parent_used_threads():
    world = pile(2, 20_000, threads=2)
    work(world)
    context = multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(target=lambda: answers.put(work(world)), daemon=True)
    child.start()
    assert answers.get(timeout=120) == work(world)


@pytest.mark.parametrize(
    "call", [lambda: marbles.pairs(POINTS, 0.01, threads=1), lambda: WORLD.step(steps=10)], ids=["pairs", "step"]
)
def test_another_thread_runs_meanwhile(call):
    # With so long an interval, the interpreter never takes the GIL from a thread.
    interval, go, ran = sys.getswitchinterval(), threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and ran.append(True))
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        call()
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


WORLD = pile(2, 20_000, sleep=False)


def test_ctrl_c_stops_between_steps():
    world, twin = pile(2, 400, sleep=False), pile(2, 400, sleep=False)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(steps=10**15)
    twin.step(steps=world.steps)
    assert twin.hash() == world.hash()


def test_ctrl_c_stops_a_race():
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        marbles.race([POINTS[:20_000]] * 400, 0.001, strategies="brute", time_limit=1e5)


def test_a_world_in_use_refuses_a_second_thread():
    world, refusals = pile(2, 400, sleep=False), []

    def meddle():
        while not refusals:
            try:
                world.hash()
            except RuntimeError as error:
                refusals.append(error)
        _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=meddle).start()
        world.step(steps=10**15)
    assert len(refusals) == 1
