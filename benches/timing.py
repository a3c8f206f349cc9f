"""What the benchmarks share: running a program, taking turns with a peer, and printing a result."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
# Peers and whatever else a benchmark builds are kept here.
SCRATCH: Path = ROOT / "target" / "compare"


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mebibytes: float
    output: str


def run(command: Sequence[str | Path]) -> Run:
    """Runs a program to its end, and stops the benchmark if it fails."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            sys.exit(f"{command[0]} failed:\n{errors.read().decode(errors='replace')}")
        unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
        return Run(seconds, usage.ru_maxrss / unit, output.read().decode())


def medians(sides: Sequence[Callable[[], Run]], rounds: int) -> list[Run]:
    """Each side's median run. The sides take turns, so that a busy spell slows them alike."""
    runs_by_round = [[side() for side in sides] for _ in range(rounds)]
    return [median_run(runs) for runs in zip(*runs_by_round)]


def median_run(runs: Sequence[Run]) -> Run:
    seconds = statistics.median_low(run.seconds for run in runs)
    return next(run for run in runs if run.seconds == seconds)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:#.3g}".rstrip(".") + " ms"


def report(workload: str, peer: str, theirs: float, ours: float) -> float:
    """Prints a line that ends in the ratio of the peer's time to ours, and returns that ratio."""
    ratio = theirs / ours
    print(
        f"{workload:<38} {peer:<8}{duration(theirs):>9}   sente{duration(ours):>10} {ratio:>9.1f}x",
        flush=True,
    )
    return ratio
