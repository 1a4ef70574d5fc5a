#!/usr/bin/python3
"""Writes the figures of docs/results.md: runs each command that the page shows, and puts its output below it.

Outputs are kept in the cache under the program's hash, so a stopped run goes on, and no page mixes two builds.
"""

import hashlib
import json
import os
import platform
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/results.md"
SOURCES = ["Cargo.toml", "Cargo.lock", "core", "runner", "www"]
FIGURES = re.compile(r"(```sh\n([^`]*)\n```\n\n<!-- output -->\n).*?(<!-- end -->)", re.DOTALL)
CONDITIONS = re.compile(r"(<!-- conditions -->\n).*?(<!-- end -->)", re.DOTALL)


class Measurement(TypedDict):
    output: str
    seconds: float


def output_of(*command: str) -> str:
    # Without these, make would echo its recipes into the page.
    quiet = {**os.environ, "MAKEFLAGS": "--silent --no-print-directory"}
    return subprocess.run(command, cwd=ROOT, env=quiet, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def build() -> str:
    """Gives the hash of the program that the benchmarks run."""
    messages = output_of("cargo", "bench", "--locked", "--no-run", "--bench", "*", "--message-format=json-render-diagnostics")
    programs = (json.loads(line).get("executable") for line in messages.splitlines())
    return digest(next(Path(path) for path in programs if path and path.endswith("/patchwalk")).read_bytes())


def measure(command: str, program: str) -> Measurement:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    kept = cache / "patchwalk/results" / program / f"{digest(command.encode())}.json"
    if not kept.exists():
        print(f"{time.strftime('%H:%M')} {command}", file=sys.stderr)
        began = time.monotonic()
        taken = Measurement(output=output_of("bash", "-ec", command), seconds=time.monotonic() - began)
        if build() != program:
            sys.exit("error: the program's sources changed while it was measured")
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(taken))
    measurement: Measurement = json.loads(kept.read_text())
    return measurement


def conditions(commit: str, seconds: float) -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    chromium, java = (re.findall(r"\d+", output_of(name, "--version"))[0] for name in ["chromium-headless-shell", "java"])
    return (
        f"The figures are of a release build of `{commit}`, on {platform.freedesktop_os_release()['PRETTY_NAME']} and "
        f"{len(os.sched_getaffinity(0))} cores ({processor}),\n"
        f"with Chromium {chromium} and Java {java}. They took {seconds / 60:.0f} minutes.\n"
    )


def main() -> None:
    if output_of("git", "status", "--porcelain", "--", *SOURCES):
        sys.exit("error: the page names the commit that it measures, so commit the program's sources first")
    commit, program = output_of("git", "log", "-1", "--format=%h", "--", *SOURCES), build()
    taken = {match[2]: measure(match[2], program) for match in FIGURES.finditer(PAGE.read_text())}
    seconds = sum(measurement["seconds"] for measurement in taken.values())
    # Read again, since its prose may have been edited meanwhile.
    page = FIGURES.sub(lambda match: f"{match[1]}\n{taken[match[2]]['output']}\n\n{match[3]}", PAGE.read_text())
    PAGE.write_text(CONDITIONS.sub(lambda match: match[1] + conditions(commit, seconds) + match[2], page))


if __name__ == "__main__":
    main()
