"""Key press to painted frame, on the real lessons in JupyterLab: uv run python -m benchmarks.sliders [LESSON ...]"""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import nbformat
import psutil
from nbformat.v4 import new_code_cell
from playwright.sync_api import Locator, Page

from benchmarks.baselines import BARE_SLIDER
from benchmarks.delay_proxy import start_delay_proxy
from tests.browser.harness import (
    evaluate_in_kernel,
    execute_command,
    launch_chromium,
    open_notebook,
    run_all,
    show_cell,
    shut_down_kernel,
    start_lab,
)

PRESS_COUNT, RECHECK_COUNT, RECHECK_ROUND_COUNT, FIRST_MOVE_ROUND_COUNT = 5, 2, 4, 12
ROUND_TRIP_SECONDS = 0.1
MOVE_COUNT, RERUN_COUNT, MEMORY_LESSON = 5000, 50, "06"
# The page holds about 1 KB for each move of an unbroken series, and frees it after a pause.
SETTLE_MS = 2000
# Those with the costliest frames: a surface and a learner's code, four optimizers, mini-batches and a network.
DEFAULT_LESSONS = ["04", "10", "11", "13"]
EXPLORER_CALL = "gdlab.explore."
PROBE_SOURCE = Path(__file__).with_name("latency.js").read_text(encoding="utf-8")

type Server = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Slider:
    """The location of one slider in a lesson."""

    lesson: str
    explorer_index: int
    index: int
    label: str
    has_siblings: bool

    def __str__(self) -> str:
        return f"{self.lesson[:2]}, explorer {self.explorer_index + 1}: {self.label}"


@dataclass(frozen=True, kw_only=True)
class Timing:
    """A slider's latency samples, with the baseline from the same page."""

    slider: Slider
    samples_ms: list[float]
    baseline_ms: float

    @property
    def ratio(self) -> float:
        """The median latency as a multiple of the baseline."""
        return median(self.samples_ms) / self.baseline_ms

    def __str__(self) -> str:
        times = f"{median(self.samples_ms):5.1f} ms against {self.baseline_ms:5.1f}"
        return f"{self.ratio:4.2f}×  {times}  n={len(self.samples_ms):<3} {self.slider}"


def add_baseline_cell(path: Path) -> int:
    """Insert the bare slider after the lesson's first explorer, and return the number of explorers."""
    notebook = nbformat.read(path, as_version=4)
    indices = [index for index, cell in enumerate(notebook.cells) if EXPLORER_CALL in cell.source]
    if indices:
        notebook.cells.insert(indices[0] + 1, new_code_cell(BARE_SLIDER))
        nbformat.write(notebook, path)
    return len(indices)


@contextmanager
def run_lesson(page: Page, server: Server, lesson: str) -> Iterator[None]:
    """Open and run `lesson`, and shut down its kernel on exit."""
    open_notebook(page, server, lesson)
    run_all(page)
    page.evaluate(PROBE_SOURCE)
    yield
    shut_down_kernel(page)


def show_output(page: Page, text: str, nth: int = 0) -> Locator:
    """Scroll to the `nth` cell that contains `text`, and return it once its output is ready."""
    cell = show_cell(page, text, nth)
    cell.locator(".gd-overlay svg" if text == EXPLORER_CALL else ".noUi-handle").first.wait_for()
    cell.get_by_role("slider").first.evaluate("handle => handle.scrollIntoView({block: 'start'})")
    page.wait_for_timeout(100)
    return cell


def reset_explorer(page: Page, explorer_index: int) -> Locator:
    """Show an explorer at its defaults. A lesson may open it at step 0, where most sliders change nothing."""
    cell = show_output(page, EXPLORER_CALL, explorer_index)
    cell.get_by_role("button", name="Reset").click()
    evaluate_in_kernel(page, "0")  # replies come in order
    return cell


def list_sliders(page: Page, lesson: str, explorer_count: int) -> list[Slider]:
    """List the sliders of every explorer in `lesson`."""
    sliders = []
    for explorer_index in range(explorer_count):
        if show_cell(page, EXPLORER_CALL, explorer_index).evaluate("cell => !cell.matches('.jp-CodeCell')"):
            continue
        cell = show_output(page, EXPLORER_CALL, explorer_index)
        dials = cell.locator(".gd-dial").all()
        sliders += [
            Slider(
                lesson=lesson,
                explorer_index=explorer_index,
                index=index,
                label=dial.locator("label").first.inner_text(),
                has_siblings=len(dials) > 1,
            )
            for index, dial in enumerate(dials)
        ]
    return sliders


def choose_arrow_key(handle: Locator) -> str:
    """Return the key that moves toward the slider's farther end."""
    value, maximum = handle.evaluate("handle => [+handle.ariaValueNow, +handle.ariaValueMax]")
    return "ArrowRight" if value < maximum / 2 else "ArrowLeft"


def time_key_presses(page: Page, cell: Locator, index: int, press_count: int, lead_ms: int) -> list[float]:
    """Focus a slider, wait `lead_ms`, and time each key press. A press that changes nothing gives no sample."""
    handle = cell.get_by_role("slider").nth(index)
    key = choose_arrow_key(handle)
    cell.evaluate("cell => probe.watch(cell)")
    handle.focus()
    time.sleep(lead_ms / 1000)
    for _ in range(press_count):
        time.sleep(random.uniform(0, 1 / 60))
        page.keyboard.press(key)
        time.sleep(0.03)  # Polling at once would take processor time from the frame that is being timed.
        page.evaluate("probe.waitForPaint()")
    return page.evaluate("probe.samples")


def time_moves(page: Page, cell: Locator, slider: Slider) -> list[float]:
    """Time a slider that has had the focus for as long as it takes a hand to reach the arrow keys."""
    return time_key_presses(page, cell, slider.index, PRESS_COUNT, lead_ms=300)


def time_first_move(page: Page, cell: Locator, slider: Slider) -> list[float]:
    """Move another slider, which invalidates this one's frames, then time a press that follows the focus at once."""
    time_key_presses(page, cell, 0 if slider.index else 1, 1, lead_ms=0)
    return time_key_presses(page, cell, slider.index, 1, lead_ms=0)


type Measure = Callable[[Page, Locator, Slider], list[float]]


def time_sliders(
    page: Page, jobs: list[tuple[Slider, Measure, int]], round_count: int
) -> list[Timing | None]:
    """Run each (slider, measure, repeat count) of the open lesson, with the baseline first in every round."""
    samples, baseline_samples = defaultdict(list), []
    for _ in range(round_count):
        baseline_samples += time_key_presses(
            page, show_output(page, BARE_SLIDER), 0, 2 * PRESS_COUNT, lead_ms=0
        )
        cell, explorer_index = None, None
        for job in jobs:
            slider, measure, repeat_count = job
            if slider.explorer_index != explorer_index:
                cell, explorer_index = (
                    reset_explorer(page, slider.explorer_index),
                    slider.explorer_index,
                )
            for _ in range(repeat_count):
                samples[job] += measure(page, cell, slider)
    baseline_ms = median(baseline_samples)
    return [
        Timing(slider=job[0], samples_ms=samples[job], baseline_ms=baseline_ms) if samples[job] else None
        for job in jobs
    ]


def time_lesson(page: Page, server: Server, lesson: str, explorer_count: int) -> dict[Measure, list[Timing]]:
    """Time every slider of `lesson` briefly."""
    with run_lesson(page, server, lesson):
        jobs = [
            (slider, measure, 1)
            for slider in list_sliders(page, lesson, explorer_count)
            for measure in (time_moves, time_first_move)[: 1 + slider.has_siblings]
        ]
        timings = defaultdict(list)
        for (slider, measure, _), timing in zip(jobs, time_sliders(page, jobs, 1), strict=True):
            if timing:
                timings[measure].append(timing)
            if measure is time_moves:
                print(f"  {timing or f'no press changed the picture: {slider}'}", flush=True)
    return timings


def recheck_slowest(
    page: Page, server: Server, timings: list[Timing], measure: Measure, count: int
) -> Timing:
    """Time the `count` slowest again, since the worst of many noisy medians is biased upward. Return the worst."""
    jobs_by_lesson = defaultdict(list)
    repeat_count = FIRST_MOVE_ROUND_COUNT // RECHECK_ROUND_COUNT if measure is time_first_move else 1
    for timing in sorted(timings, key=lambda timing: -timing.ratio)[:count]:
        jobs_by_lesson[timing.slider.lesson].append((timing.slider, measure, repeat_count))
    results = []
    for lesson, jobs in jobs_by_lesson.items():
        with run_lesson(page, server, lesson):
            results += filter(None, time_sliders(page, jobs, RECHECK_ROUND_COUNT))
    return max(results, key=lambda timing: timing.ratio)


def print_memory(page: Page, server: Server, lesson: str) -> None:
    """Print the kernel's resident size, and the page's heap and node count after garbage collection."""
    session = page.context.new_cdp_session(page)

    def print_sample(label: str) -> None:
        kernel_mb = (
            psutil.Process(evaluate_in_kernel(page, "__import__('os').getpid()")).memory_info().rss / 1e6
        )
        page.wait_for_timeout(SETTLE_MS)
        session.send("HeapProfiler.collectGarbage")
        heap_mb = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
        node_count = session.send("Memory.getDOMCounters")["nodes"]
        print(
            f"  {label:22} kernel {kernel_mb:6.1f} MB, page {heap_mb:6.1f} MB and {node_count:,} nodes",
            flush=True,
        )

    def rerun_cell(run_count: int) -> None:
        for _ in range(run_count):
            execute_command(page, "notebook:run-cell")
            cell.locator(".gd-overlay svg").wait_for()

    with run_lesson(page, server, lesson):
        cell = show_output(page, EXPLORER_CALL)
        rerun_cell(3)
        reset_explorer(page, 0)
        cell.evaluate("cell => probe.moveSliders(cell, 200)")
        print_sample("after a warm-up")
        for half in (1, 2):
            cell.evaluate("(cell, count) => probe.moveSliders(cell, count)", MOVE_COUNT // 2)
            print_sample(f"after {half * MOVE_COUNT // 2:,} moves")
        for half in (1, 2):
            rerun_cell(RERUN_COUNT // 2)
            print_sample(f"after {half * RERUN_COUNT // 2} reruns")


def print_latencies(page: Page, server: Server, explorer_counts: dict[str, int]) -> None:
    """Print the slider latencies of the lessons in `explorer_counts`."""
    print("Every slider, briefly")
    lesson_timings = [time_lesson(page, server, *item) for item in explorer_counts.items()]
    moves, first_moves = (
        [timing for timings in lesson_timings for timing in timings[measure]]
        for measure in (time_moves, time_first_move)
    )
    print(f"\nThe median of {len(moves)} sliders: {median(timing.ratio for timing in moves):.2f}×")
    with start_delay_proxy(urlsplit(server[0]).port, ROUND_TRIP_SECONDS) as proxy_url:
        rows = [
            ("the slowest slider, locally (goal 0.6×)", server, moves, time_moves, RECHECK_COUNT),
            ("with a 100 ms round trip (goal 0.25×)", (proxy_url, server[1]), moves, time_moves, 1),
            ("the slowest first move (goal 1.25×)", server, first_moves, time_first_move, RECHECK_COUNT),
        ]
        for label, row_server, timings, measure, count in rows:
            if timings:
                print(f"{label:41} {recheck_slowest(page, row_server, timings, measure, count)}", flush=True)


def main() -> None:
    """Run the benchmark and print its results."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "lessons", nargs="*", default=DEFAULT_LESSONS, metavar="LESSON", help="a number, such as 07, or all"
    )
    parser.add_argument("--only", choices=["latency", "memory"])
    arguments, start_time = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as temporary_directory, launch_chromium() as browser:
        directory = Path(temporary_directory, "lab")
        with start_lab(directory) as server:
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            explorer_counts = {
                path.name: count
                for path in sorted(directory.glob("*.ipynb"))
                if ("all" in arguments.lessons or path.name.startswith(tuple(arguments.lessons)))
                and (count := add_baseline_cell(path))
            }
            if arguments.only != "memory":
                print_latencies(page, server, explorer_counts)
            if arguments.only != "latency":
                print("\nMemory (goal: flat)")
                print_memory(page, server, next(directory.glob(f"{MEMORY_LESSON}*.ipynb")).name)
    print(f"\nTook {time.monotonic() - start_time:.0f} s")


if __name__ == "__main__":
    main()
