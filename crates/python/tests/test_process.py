"""The package as a citizen of its process: threads, Ctrl-C, the command, its stubs and its docs."""

import _thread
import doctest
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import truth

import tilewise
import tilewise.gym

ENDLESS = {"goal": "blank-first", "optimal": True, "memory": "16M"}
HARD_ARRAY = np.array([truth.HARD.replace("/", " ").split()] * 3, int)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tilewise.solve(truth.HARD, **ENDLESS),
        lambda: tilewise.solve_many([truth.HARD] * 3, **ENDLESS),
        lambda: tilewise.solve_many(HARD_ARRAY, **ENDLESS),
        lambda: tilewise.check(truth.HARD, "U", **ENDLESS),
        lambda: tilewise.new("slide", size="5x5", length=120, **ENDLESS),
    ],
)
def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_call(call):
    # A process that a shell starts in the background ignores Ctrl-C unless it asks.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # If the call held the GIL, the timer could never fire.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        call()
    assert tilewise.solve("1 2/0 3").length == 1


def test_threads_share_the_solver():
    true = truth.slide_distances(2, 3)
    with ThreadPoolExecutor(4) as pool:
        lengths = pool.map(lambda tiles: tilewise.solve(tiles, size="2x3").length, true)
    assert list(lengths) == list(true.values())


def test_the_installed_command_keeps_its_statuses():
    program = shutil.which("tilewise", path=sysconfig.get_path("scripts"))
    for board, status in [("1 2/0 3", 0), ("2 1/3 0", 1), ("1 1/3 0", 2)]:
        done = subprocess.run([program, "solve"], input=board.encode(), capture_output=True)
        assert done.returncode == status
    assert tilewise.__version__.encode() in subprocess.check_output([program, "--version"])


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_ctrl_c_ends_the_command_with_its_status(tmp_path):
    (tmp_path / "boards").write_text(f"1 0/2 3\n\n{truth.HARD}\n")
    words = ["solve", "boards", "--goal=blank-first", "--optimal", "--memory=16M", "--format=json"]
    with subprocess.Popen(
        [sys.executable, "-m", "tilewise", *words],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b'"length":1' in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130


def test_importing_needs_neither_numpy_nor_dask():
    code = "import sys, tilewise.cluster; assert not {'numpy', 'distributed'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", ["python.md", "guides.md"])
def test_the_examples_in_the_docs_run(name):
    page = Path(__file__).parents[3] / "docs" / name
    # A fence would be read as part of the output before it.
    text = page.read_text(encoding="utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    run = doctest.DocTestRunner().run(examples)
    assert run.attempted and not run.failed


def test_the_examples_in_the_docstrings_run():
    modules = [tilewise, tilewise._calls, tilewise._grading, tilewise._moves, tilewise.gym]
    runs = map(doctest.testmod, modules)
    assert all(run.attempted and not run.failed for run in runs)
