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

SEAT = {"bet": 10, "hands": [{"cards": "10 9"}]}
ROUND = {"rules": "european", "dealer": "9H 9C", "seats": [SEAT]}
QUICK = {
    "advice": ("/v1/advice?hand=10,6&dealer=10&rules=european", None),
    "settle": ("/v1/rounds/settle", json.dumps(ROUND)),
    "score": ("/v1/hands/score?cards=A,6,K", None),
}
# Every request has its own shoe and rules.
FLOOD = """
request = function()
  local seen = {}
  for card = 1, 12 do seen[card] = math.random(10) end
  local route = ({"odds?", "strategy?", "advice?hand=2,2&dealer=4&"})[math.random(3)]
  return wrk.format("GET", "/v1/" .. route .. "seen=" .. table.concat(seen, ",") ..
    "&decks=" .. math.random(4, 16) .. "&blackjack_pays=" .. math.random(1000) .. ":999")
end
"""


@dataclass
class Server:
    pid: int
    address: str

    def megabytes(self, field: str) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024


@contextmanager
def serve(*flags: str) -> Iterator[Server]:
    command = [sys.argv[1], "serve", "--port=0", "--drain=0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            yield Server(process.pid, re.findall(r"http://(\S+)", process.stderr.readline())[0])
        finally:
            process.terminate()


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


def p99(server: Server, path: str, body: str | None) -> float:
    """In milliseconds, over 5,000 requests on one connection, a millisecond apart."""
    head = (
        f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nhost: x\r\ncontent-length: {len(body or '')}\r\n\r\n"
    )
    request, times = (head + (body or "")).encode(), []
    host, port = server.address.split(":")
    with socket.create_connection((host, int(port))) as connection:
        for _ in range(5000):
            started = time.perf_counter()
            connection.sendall(request)
            answer = connection.recv(65536)
            times.append(time.perf_counter() - started)
            assert answer.startswith(b"HTTP/1.1 200") and answer.endswith(b"}"), answer
            time.sleep(0.001)
    return quantiles(times, n=100)[98] * 1000


def flood() -> None:
    with serve() as server:
        print(f"idle: {server.megabytes('VmRSS'):.0f} MB")
        quiet = {name: p99(server, *route) for name, route in QUICK.items()}
        flooding = wrk(server, "/", FLOOD, 30, 256)
        time.sleep(5)
        for name, route in QUICK.items():
            print(f"{name:8}p99 {quiet[name]:.2f} ms quiet, {p99(server, *route):.2f} ms flooded")
        print(
            *re.findall(r"\d+ requests in \S+s|Non-2xx.*|Socket errors.*", flooding.communicate()[0]),
            sep="; ",
        )
        print(f"peak: {server.megabytes('VmHWM'):.0f} MB")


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
                idle = server.megabytes("VmHWM")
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
