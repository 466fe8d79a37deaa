"""Runs every `console` block of the README and docs against a live server.

Usage: examples.py URL, with pitboss on the PATH. A command follows `$ `, and goes on while its
lines are indented after a backslash, a pipe or an open quote. What follows it is its output, in
which `...` stands for anything.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]


def is_whole(command: str) -> bool:
    try:
        shlex.split(command, comments=True)
    except ValueError:
        return False
    return not command.rstrip().endswith(("\\", "|"))


def examples(page: Path) -> Iterator[tuple[str, str]]:
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *rest = example.splitlines()
            while not is_whole(command):
                command += "\n" + rest.pop(0)
            yield command, "\n".join(rest).strip()


def failure(command: str, expected: str, folder: str) -> str | None:
    shell = ["bash", "-o", "pipefail", "-c", command]
    done = subprocess.run(shell, cwd=folder, capture_output=True, text=True, timeout=300, check=False)
    pattern = ".*".join(re.escape(part.strip()) for part in expected.split("..."))
    if done.returncode == 0 and re.fullmatch(pattern, done.stdout.strip(), re.DOTALL):
        return None
    return f"$ {command}\nexpected:\n{expected}\ngot status {done.returncode}:\n{done.stdout}{done.stderr}"


def main(url: str) -> None:
    results = []
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        with tempfile.TemporaryDirectory() as folder:
            for command, expected in examples(page):
                local = re.sub(r"(http://)?(localhost|127\.0\.0\.1):8080", url, command)
                results.append(failure(local, expected, folder))
    failures = [result for result in results if result]
    print(*failures, f"{len(results) - len(failures)} passed, {len(failures)} failed", sep="\n")
    sys.exit(bool(failures) or not results)


if __name__ == "__main__":
    main(sys.argv[1])
