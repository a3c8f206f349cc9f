"""Times the engine beside `cgt` and `ogsolve`. Arguments keep the workloads whose names contain one."""

import re
import statistics
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from timing import ROOT, SCRATCH, Run, duration, medians, report, run

SENTE: Path = SCRATCH / "release" / "sente-driver"
CGT: Path = SCRATCH / "release" / "cgt-driver"
OGSOLVE: Path = SCRATCH / "bin" / "ogsolve"


def switches(count: int) -> list[str]:
    return ["sum", *(f"{{{size}|-{size}}}" for size in range(1, count + 1))]


def pile(copies: int, game: str) -> tuple[str, list[str]]:
    return f"{copies} copies of {game}", ["sum", *[game] * copies]


def domineering(rows: int, columns: int) -> tuple[str, list[str]]:
    return f"Domineering {rows}x{columns}", ["domineering", str(rows), str(columns)]


BESIDE_CGT: list[tuple[str, list[str]]] = [
    ("Day 3, all pairs compared", ["born-by", "3"]),
    domineering(5, 5),
    domineering(3, 8),
    domineering(2, 14),
    ("Sum of 16 switches", switches(16)),
    pile(16, "{{5|{3|1}}|0}"),
    pile(64, "{4|{2|0}}"),
]
BESIDE_OGSOLVE: list[str] = ["0.16", "0.56", "0.127"]
BEYOND_THE_PEERS: list[tuple[str, list[str]]] = [
    ("Sum of 20 switches", switches(20)),
    pile(64, "{{5|{3|1}}|0}"),
    domineering(5, 6),
]


def install() -> None:
    print("Building the drivers and installing the peers...", file=sys.stderr)
    for driver in ["sente", "cgt"]:
        manifest = ROOT / "benches" / "engine" / driver / "Cargo.toml"
        run(["cargo", "build", "--release", "--manifest-path", manifest, "--target-dir", SCRATCH])
    if not OGSOLVE.exists():
        run(["cargo", "install", "ogsolve", "--version", "0.0.7", "--root", SCRATCH])


def drive(driver: Path, arguments: list[str]) -> Run:
    """A driver's answer, with the time that it measured itself, which leaves out its start and its printing."""
    finished = run([driver, *arguments])
    seconds, answer = finished.output.splitlines()
    return replace(finished, seconds=float(seconds), output=answer)


def require_agreement(workload: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        sys.exit(f"{workload}: the peer says {theirs}, but Sente says {ours}")


def compare_with_cgt(workload: str, arguments: list[str]) -> float:
    theirs, ours = medians([partial(drive, driver, arguments) for driver in [CGT, SENTE]], rounds=3)
    require_agreement(workload, theirs.output, ours.output)
    return report(workload, "cgt", theirs.seconds, ours.seconds)


def compare_with_ogsolve(workload: str, code: str) -> None:
    """Whole processes are timed. ogsolve is told how far to search, and its best method counts."""
    period, preperiod, searched = drive(SENTE, ["octal", code]).output.split()
    commands: list[list[str | Path]] = [[SENTE, "octal", code]]
    commands += [[OGSOLVE, code, "-m", method, "-n", searched] for method in ["rc", "rcs", "rc2", "rc2s"]]
    ours, *methods = medians([partial(run, command) for command in commands], rounds=7)
    theirs = min(methods, key=lambda method: method.seconds)
    found = re.search(r"period of length (\d+) and pre-period (\d+)", theirs.output)
    require_agreement(workload, " ".join(found.groups()) if found else "no period", f"{period} {preperiod}")
    report(workload, "ogsolve", theirs.seconds, ours.seconds)


def is_wanted(workload: str) -> bool:
    return len(sys.argv) == 1 or any(word.lower() in workload.lower() for word in sys.argv[1:])


def main() -> None:
    install()
    ratios = [compare_with_cgt(name, arguments) for name, arguments in BESIDE_CGT if is_wanted(name)]
    if len(ratios) > 1:
        print(f"{'Geometric mean against cgt':<74} {statistics.geometric_mean(ratios):>9.1f}x")
    for code in BESIDE_OGSOLVE:
        if is_wanted(name := f"Period of the octal game {code}"):
            compare_with_ogsolve(name, code)
    for name, arguments in BEYOND_THE_PEERS:
        if is_wanted(name):
            [ours] = medians([partial(drive, SENTE, arguments)], rounds=3)
            print(
                f"{name:<58} sente{duration(ours.seconds):>10} in {ours.peak_mebibytes:.0f} MiB", flush=True
            )
