"""Runs the commands that pages show: run_pages.py BUILD SCRATCH PAGE...

Each page gets a copy of the checkout in SCRATCH, and one shell. docs/testing.md says which blocks
are run.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BLOCK = re.compile(r"^```(\w*) *(.*)\n((?s:.*?))^```$", re.M)
BOUNDARY = "--- the step ended with "


@dataclass
class Step:
    line: int
    command: str
    shows: list[str] = field(default_factory=list)

    def fault(self, status, output):
        # An example of an error is expected to fail.
        if bool(status) != any("error" in line.lower() for line in self.shows):
            return f"exit status {status}"
        rest = " ".join(output.split())
        for line in self.shows:
            for piece in line.split("..."):
                _, found, rest = f" {rest}".partition(" ".join(piece.split()) or " ")
                if not found:
                    return f"the output lacks: {line}"
        return None


def steps_of(page):
    text, steps = page.read_text(), []
    for block in BLOCK.finditer(text):
        language, redirection, body = block.groups()
        first = text.count("\n", 0, block.start()) + 2
        if redirection.startswith(">"):
            steps.append(Step(first, f"printf %s {shlex.quote(body)} {redirection}"))
        elif language == "sh":
            steps.append(Step(first, f"set -e\n{body}set +e"))
        elif language == "console":
            for number, line in enumerate(body.replace("\\\n", "").splitlines(), first):
                if line.startswith("$ "):
                    steps.append(Step(number, line[2:]))
                else:
                    steps[-1].shows.append(line)
    return steps


def make_checkout(home, build):
    shutil.rmtree(home, ignore_errors=True)
    checkout = home / "wavesel"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "build*", "__pycache__"))
    (checkout / "build").mkdir()
    for name in "bin", "lib", "cmake_install.cmake", "wavesel-rules.json":
        (checkout / "build" / name).symlink_to(build / name)
    (checkout / "dev").rename(checkout / "real_dev.py")
    shutil.copy(Path(__file__).with_name("dev.py"), checkout / "dev")
    return checkout


def check(page, build, home):
    """Returns what went wrong first, if anything."""
    if not (steps := steps_of(page)):
        return None
    script = "".join(f'{step.command}\necho "{BOUNDARY}$?"\n' for step in steps)
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", script],
        cwd=make_checkout(home, build),
        env={"HOME": home, "PATH": os.defpath},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    results = re.findall(rf"(?s)(.*?){BOUNDARY}(\d+)\n", f"{done.stdout}{BOUNDARY}1\n")
    for step, (output, status) in zip(steps, results, strict=False):
        if fault := step.fault(int(status), output):
            return f"{page}:{step.line}: error: {fault}\n{step.command}\n{output[-3000:]}"
    print(f"{page.name}: {len(steps)} steps passed")
    return None


def main():
    build, scratch, *pages = map(Path, sys.argv[1:])
    faults = [check(page, build, scratch / page.stem) for page in pages]
    sys.exit("\n".join(filter(None, faults)) or 0)


if __name__ == "__main__":
    main()
