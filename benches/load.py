"""Load benchmarks of the release binary over loopback. They need wrk and Linux.

Usage: load.py PATH_TO_PITBOSS [throughput|flood|sizes]
"""

import http.client
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

from nuisances import ROUND, SEAT, busy_host, flooding, request

QUICK = {
    "advice": ("/v1/advice?hand=10,6&dealer=10&rules=european", None),
    "settle": ("/v1/rounds/settle", json.dumps(ROUND)),
}
# Posted, so that no cache answers them.
PROBES: dict[str, tuple[str, object]] = {
    "score": ("/v1/hands/score", {"cards": "A 6 K"}),
    "settle": ("/v1/rounds/settle", ROUND),
    "play": ("/v1/rounds/play", {"seed": "load", "seats": [{"bet": 10}]}),
    "advice, seen": ("/v1/advice", {"hand": "10 6", "dealer": "10", "seen": "5 5 4 K 2"}),
}
# Every request has its own shoe and rules.
SOLVES = """
request = function()
  local seen = {}
  for card = 1, 12 do seen[card] = math.random(10) end
  local route = ({"odds?", "strategy?", "advice?hand=2,2&dealer=4&"})[math.random(3)]
  return wrk.format("GET", "/v1/" .. route .. "seen=" .. table.concat(seen, ",") ..
    "&decks=" .. math.random(4, 16) .. "&blackjack_pays=" .. math.random(1000) .. ":999")
end
"""
PHASE_SECONDS = 12
MOST_MEGABYTES = 256


@dataclass
class Server:
    pid: int
    address: str

    def megabytes(self, field: str) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024

    def forget_peak(self) -> float:
        """Start-up's peak would hide a smaller one. Gives the size once its memory has gone back."""
        time.sleep(3)
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")
        return self.megabytes("VmHWM")


@contextmanager
def serve(*flags: str) -> Iterator[Server]:
    command = [sys.argv[1], "serve", "--port=0", "--drain=0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            yield Server(process.pid, re.findall(r"http://(\S+)", process.stderr.readline())[0])
        finally:
            process.kill()


def wrk(server: Server, path: str, script: str, seconds: int, connections: int) -> subprocess.Popen[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as file:
        file.write(script)
        file.flush()
        load = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=20s", "-s", file.name]
        process = subprocess.Popen(
            ["wrk", *load, f"http://{server.address}{path}"], stdout=subprocess.PIPE, text=True
        )
        time.sleep(0.3)
    return process


def rate(server: Server, path: str, body: str | None) -> float:
    script = f"wrk.method = 'POST' wrk.body = '{body}'" if body else ""
    report = wrk(server, path, script, 2, 64).communicate()[0]
    assert "Non-2xx" not in report and "Socket errors" not in report, report
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0])


def throughput() -> None:
    """One worker, so that wrk has a core of its own. The routes take turns."""
    routes = {"healthz": ("/healthz", None), "advice": QUICK["advice"], "settle": QUICK["settle"]}
    with serve("--cores=1") as server, serve("--cores=1", "--cache-mb=0") as uncached:
        turns = [
            {name: rate(server, *route) for name, route in routes.items()}
            | {"advice, a new URL": rate(uncached, *QUICK["advice"])}
            for _ in range(5)
        ]
    for name in turns[0]:
        share = median(turn[name] / turn["healthz"] for turn in turns)
        print(f"{name:18}{median(turn[name] for turn in turns):8.0f} a second, {share:.0%} of /healthz")


def probe(server: Server) -> tuple[dict[str, float], int]:
    """Each probe's p99 in milliseconds, and the failures: in turns on one connection, 1 ms apart."""
    times: dict[str, list[float]] = {name: [] for name in PROBES}
    requests = {name: request(path, json.dumps(body)) for name, (path, body) in PROBES.items()}
    host, port = server.address.split(":")
    end, failures = time.perf_counter() + PHASE_SECONDS, 0
    with socket.create_connection((host, int(port))) as connection:
        while time.perf_counter() < end or len(times["score"]) < 2:
            for name, sent in requests.items():
                started = time.perf_counter()
                connection.sendall(sent)
                answer = connection.recv(65536)
                times[name].append(time.perf_counter() - started)
                assert answer.endswith(b"}"), answer
                failures += not answer.startswith(b"HTTP/1.1 200")
                time.sleep(0.001)
    p99 = {name: quantiles(own, n=100, method="inclusive")[98] * 1000 for name, own in times.items()}
    return p99, failures


def flood() -> None:
    """The quick routes through a mixed flood, and then through the same on a busy host."""
    failures: dict[str, int] = {}

    def phase(name: str) -> None:
        p99, failures[name] = probe(server)
        print(f"{name:15}", *(f"{ms:13.2f}" for ms in p99.values()), f"{failures[name]:8}", flush=True)

    with serve("--cores=2") as server:
        idle = server.megabytes("VmRSS")
        print(f"{'p99 in ms':15}", *(f"{name:>13}" for name in PROBES), "  failed")
        phase("quiet")
        with busy_host():
            phase("busy host")
        solves = wrk(server, "/", SOLVES, 2 * PHASE_SECONDS + 3, 128)
        with flooding(server.address):
            time.sleep(2)
            phase("flood")
            with busy_host():
                phase("both")
        print("distinct solves:", *re.findall(r"\d+ requests|Non-2xx.*", solves.communicate()[0]))
        time.sleep(10)
        peak, after = server.megabytes("VmHWM"), server.megabytes("VmRSS")
    print(f"memory: {idle:.0f} MB idle, {peak:.0f} at the peak, {after:.0f} ten seconds later")
    assert not any(failures.values()) and peak < MOST_MEGABYTES


def sizes() -> None:
    """Each input at a usual size and at ten times that, each on a new server."""
    logged = json.dumps({**ROUND, "paid": {"net": 10}}) + "\n"
    inputs: list[tuple[str, str, int, Callable[[int], object]]] = [
        ("batch requests", "/v1/batch", 100, lambda n: {"requests": [{"settle": ROUND}] * n}),
        (
            "cards seen",
            "/v1/advice",
            20,
            lambda n: {"q": "16 v 10", "seen": ("2 3 4 5 6 7 8 9 10 J " * (n // 10))},
        ),
        (
            "backers a seat",
            "/v1/rounds/settle",
            10,
            lambda n: {**ROUND, "seats": [{**SEAT, "behind": [{"bet": 1}] * n}] * 7},
        ),
        ("simulated rounds", "/v1/simulate", 1_000_000, lambda n: {"rounds": n}),
        ("audited rounds", "/v1/audit", 10_000, lambda n: logged * n),
    ]
    for name, path, usual, make in inputs:
        for size in (usual, 10 * usual):
            made = make(size)
            with serve("--cache-mb=0") as server:
                idle = server.forget_peak()
                best = min(
                    seconds(server, path, made if isinstance(made, str) else json.dumps(made))
                    for _ in range(3)
                )
                print(f"{size:>9} {name:17}{best * 1000:8.2f} ms, {server.megabytes('VmHWM') - idle:+.0f} MB")


def seconds(server: Server, path: str, body: str) -> float:
    connection, started = http.client.HTTPConnection(server.address), time.perf_counter()
    connection.request("POST", path, body.encode())
    response = connection.getresponse()
    answer = response.read()
    assert response.status == 200, answer
    return time.perf_counter() - started


if __name__ == "__main__":
    for benchmark in (throughput, flood, sizes):
        if sys.argv[2:] in ([], [benchmark.__name__]):
            benchmark()
