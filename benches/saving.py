"""Times a preview server from the saving of an essay to the serving of its new words."""

import contextlib
import http.client
import random
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

PATIENCE_SECONDS = 600
# Asking more often would take the processor from the server being timed.
POLL_SECONDS = 0.003


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def page(port: int, address: str) -> bytes:
    """Empty until the server is up and has the page."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as link:
        try:
            link.request("GET", address)
            reply = link.getresponse()
            return reply.read() if reply.status == 200 else b""
        except ConnectionError:
            return b""


def wait_for(server: subprocess.Popen[bytes], port: int, essay: Path, words: bytes) -> None:
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while words not in page(port, f"/{essay.stem}/"):
        if server.poll() is not None or time.perf_counter() > deadline:
            sys.exit(f"the preview never served {words.decode()!r} in {essay.name}")
        time.sleep(POLL_SECONDS)


def save_to_served(command: Callable[[int], Sequence[str | Path]], essay: Path, saves: int) -> float:
    """The median seconds, over saves that each add a new sentence. `command` serves on the port it is given."""
    original, port, pauses = essay.read_bytes(), free_port(), random.Random(1)
    seconds = []
    with subprocess.Popen(command(port), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(server, port, essay, b"</h1>")
            for save in range(saves):
                # Uneven pauses keep the saves out of step with a server that gathers changes on a timer.
                time.sleep(pauses.uniform(0.7, 1.2))
                words = f"Saved with mark x{save}x.".encode()
                start = time.perf_counter()
                essay.write_bytes(original + b"\n" + words + b"\n")
                wait_for(server, port, essay, words)
                seconds.append(time.perf_counter() - start)
        finally:
            server.terminate()
            essay.write_bytes(original)
    return statistics.median(seconds)
