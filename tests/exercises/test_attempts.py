import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import nbclient
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from gdlab.exercises.attempts import attempt
from tests.exercises.learner import run_cell

ENDLESS_LOOPS = {
    "one line": "while True: pass",
    "prints": "while True: print('again')",
    "appends": "seen = []\n while True: seen.append(1.0)",
    "catches Exception": "while True:\n  try: sum(range(999))\n  except Exception: pass",
    "catches everything": "while True:\n  try:\n   while True: sum(range(9))\n  except:\n   pass",
    "numpy": "while True: np.ones((9, 9)) @ np.ones(9)",
}


def define_function(body):
    return run_cell(f"def mine():\n {body}\n", "mine")


def get_global_state():
    return (
        sys.stdout,
        sys.stderr,
        [*map(sys.monitoring.get_tool, range(6))],
        list(warnings.filters),
        threading.active_count(),
    )


@pytest.mark.parametrize("body", ENDLESS_LOOPS.values(), ids=ENDLESS_LOOPS)
def test_attempt_stops_infinite_loop_and_restores_global_state(body, capsys):
    before = get_global_state()
    outcome = attempt(define_function(body), seconds=0.05)
    assert "did not finish in time" in outcome.error
    assert get_global_state() == before
    assert capsys.readouterr() == ("", "")


def test_attempt_supports_concurrent_threads():
    before = get_global_state()
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(
            pool.map(lambda s: attempt(define_function(ENDLESS_LOOPS["prints"]), seconds=s), [0.05, 0.1])
        )
    assert all(outcome.timed_out for outcome in outcomes)
    assert get_global_state() == before


def test_attempt_lets_slow_import_finish(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.7)\nANSWER = 7\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert attempt(define_function("import slow_to_load; return slow_to_load.ANSWER"), seconds=0.4).value == 7


def test_attempt_copies_arguments_and_suppresses_output(capsys):
    def print_and_warn(values):
        print("working")
        values /= 0
        return np.mean(values[:0]), values

    values = np.ones(2)
    outcome = attempt(print_and_warn, values)
    assert outcome.error is None
    assert np.isinf(outcome.value[1]).all()
    assert values.tolist() == [1, 1]
    assert capsys.readouterr() == ("", "")


def test_attempt_omits_library_frames_from_error():
    error = attempt(define_function("A = np.zeros((2, 2))\n return np.linalg.inv(A)")).error
    assert error == "In mine, line 3:\n    return np.linalg.inv(A)\nLinAlgError: Singular matrix"


@pytest.mark.parametrize(
    ("body", "kind"), [("return mine()", RecursionError), ("raise SystemExit", SystemExit)]
)
def test_attempt_reports_recursion_and_exit_with_one_frame(body, kind):
    outcome = attempt(define_function(body))
    assert outcome.exception_type is kind
    assert len(outcome.error.splitlines()) == 3


@pytest.mark.parametrize(
    "body",
    [
        "from time import sleep; sleep(600)",
        "fib = lambda n: n and fib(n - 1) + fib(max(n - 2, 0))\n return fib(99)",
        "import collections, itertools; collections.Counter(map(np.ndim, itertools.count()))",
        "try:\n  while True: pass\n except BaseException:\n  return 1",
    ],
)
def test_attempt_times_out_without_a_plain_loop(body):
    outcome = attempt(define_function(body), seconds=0.05)
    assert (outcome.timed_out, outcome.value) == (True, None)


@pytest.mark.parametrize("body", ["return input()", "while True:\n  try: return input()\n  except: pass"])
def test_attempt_reports_input_call_instead_of_timeout(body):
    outcome = attempt(define_function(body))
    assert (outcome.stop_reason, outcome.timed_out) == ("input", False)
    assert "input()" in outcome.error


def test_attempt_propagates_keyboard_interrupt_and_restores_global_state():
    before = get_global_state()
    with pytest.raises(KeyboardInterrupt):
        attempt(define_function("import signal; signal.raise_signal(signal.SIGINT)\n while True: pass"))
    assert get_global_state() == before


def test_attempt_nests():
    inner = define_function("while True: pass")
    assert attempt(lambda: attempt(inner, seconds=0.01).timed_out, seconds=60).value is True


def run_python(source):
    return subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, check=True).stdout


def test_check_runs_with_only_numpy_and_no_threads():
    source = """
import sys, threading, _thread
for name in ("pandas", "matplotlib", "ipywidgets", "sklearn", "IPython"):
    sys.modules[name] = None
threading.Thread.start = _thread.start_new_thread = None
import gdlab
from gdlab.exercises.attempts import attempt
def loop_forever():
    while True: pass
print(gdlab.check("slope", lambda x: 6 * x - 2).result, attempt(loop_forever, seconds=0.01).timed_out)
"""
    assert run_python(source) == "passed True\n"


def test_attempt_suppresses_figures_in_a_kernel():
    cells = [
        "from gdlab.exercises.attempts import attempt\n"
        "def plot():\n"
        "    from matplotlib.pyplot import plot, show\n"
        "    plot([1, 2]); show(); plot([3, 4])\n"
        "assert attempt(plot, seconds=60).error is None",
        "import matplotlib.pyplot as plt\n"
        "plt.plot([5, 6])\n"
        "assert attempt(plot, seconds=60).error is None\n"
        "assert len(plt.get_fignums()) == len(plt.gca().lines) == 1",
    ]
    notebook = nbclient.execute(new_notebook(cells=[new_code_cell(cell) for cell in cells]))
    outputs = [[output.output_type for output in cell.outputs] for cell in notebook.cells]
    assert outputs == [[], ["display_data"]]


def test_outer_timeout_stops_a_nested_attempt_and_its_caller():
    inner_outcomes = []

    def loop_forever():
        while True:
            pass

    outcome = attempt(lambda: inner_outcomes.append(attempt(loop_forever, seconds=60)), seconds=0.05)
    assert outcome.timed_out and inner_outcomes == []
    assert attempt(lambda: attempt(loop_forever, seconds=0.05).timed_out, seconds=60).value is True
