"""Threads, signals, forks and memory."""

import _thread
import multiprocessing
import signal
import subprocess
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


CAPPED = """
import resource, sys, marbles, numpy as np
many = lambda count, row=(0.0, 0.0): np.broadcast_to(np.float32(row), (count, len(row)))
world = marbles.World(2, threads=2)
world.add(many(2), 1.0)
world.step()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 400_000_000,) * 2)
try:
    exec(sys.argv[1])
except (MemoryError, ValueError) as error:
    print(error)
world.remove(slice(2, None))
print(world.step().awake)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it caps the memory as Linux does")
@pytest.mark.parametrize(
    "call",
    [
        "world.add(many(10_000_000), 0.5)",
        "world.add(many(12_000), 0.5); world.step()",
        "world.link(np.broadcast_to([0, 1], (4_000_000, 2)))",
        "world.add_chain(many(20_000_000))",
        "marbles.pairs(many(10_000_000), 1.0, threads=2)",
        "marbles.pairs(many(12_000), 1.0, threads=2)",
        "marbles.race([many(2_000_000)], 1.0)",
        "open('a.toml', 'w').write('[[body]]\\nposition = [0, 0]\\nradius = 1\\n' * 300_000); world.open('a.toml')",
        "open('a.csv', 'w').write('x,y,r\\n' + '0,0,1\\n' * 3_000_000)\n"
        "open('a.toml', 'w').write('bodies_file = \"a.csv\"'); world.open('a.toml')",
    ],
)
def test_input_that_does_not_fit_in_memory_raises_and_leaves_the_world_usable(call, tmp_path):
    done = subprocess.run([sys.executable, "-c", CAPPED, call], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "not enough memory" in done.stdout and done.stdout.endswith("\n2\n")
