"""Runs a generator on damaged descriptions: mutate_td.py COUNT SCRATCH MAIN.td GENERATOR...

Each run changes one of the files that MAIN includes from its folder and, to save time, leaves out
those that follow. It must either succeed, or name a line and exit with 1 and no output.
A sanitizer's report, a signal or a hang fails the test.
"""

import os
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

TOKEN = re.compile(r'//.*|"[^"\n]*"|\$?\w+|\S')
NUMBERS = ["0", "1", "-1", "63", "64", "65", "255", "4096", "65536", "0x7fffffffffffffff"]
# libLLVM is not instrumented, so its allocators would not undo our poisoning.
ASAN_OPTIONS = "allow_user_poisoning=0:detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16"


def kind(token):
    """Tokens of one kind can mostly replace each other and still get past the parser."""
    return re.sub(r"[a-z]", "a", re.sub(r"[A-Z]", "A", re.sub(r"\d", "0", token[0])))


def mutate(text, rng):
    # Most of the generator is about dags, so only what stands in parentheses is changed.
    tokens, groups, opened = [], [], []
    for token in TOKEN.finditer(text):
        if token[0] == "(":
            opened.append(token.start())
        elif token[0] == ")":
            groups.append((opened.pop(), token.end()))
        elif opened and re.match(r"[\w$]", token[0]):
            tokens.append(token)
    if not tokens:
        return text
    token, group, other = rng.choice(tokens), rng.choice(groups), rng.choice(groups)
    alike = [t[0] for t in tokens if kind(t[0]) == kind(token[0])]
    inner = text[slice(*group)]
    (start, end), new = rng.choice(
        [
            (token.span(), rng.choice(NUMBERS if token[0].isdigit() else alike)),
            (token.span(), rng.choice(alike)),
            (token.span(), "?"),
            (group, text[slice(*other)]),
            (group, inner.split()[0].rstrip(")") + ")"),
            (group, inner.rsplit(",", 1)[0].rstrip(")") + ")"),
            (group, f"{inner[:-1]}, {token[0]})"),
            (group, f"{inner.split()[0].rstrip(')')} {inner}, {inner})"),
        ]
    )
    return text[:start] + new + text[end:]


def verdict(command, output):
    output.unlink(missing_ok=True)
    options = {"ASAN_OPTIONS": ASAN_OPTIONS}
    done = subprocess.run(
        command, capture_output=True, errors="replace", timeout=120, env=os.environ | options
    )
    if re.search("Sanitizer|runtime error:", done.stderr) or done.returncode not in (0, 1):
        return f"crashed\n{done.stderr[-3000:]}"
    if done.returncode == 0:
        return "accepted" if output.exists() else "wrote nothing"
    if not re.search(r"\.td:\d+:\d+: error: ", done.stderr):
        return f"named no line\n{done.stderr[:1000]}"
    return "left output behind" if output.exists() else "refused"


def main():
    count, scratch, description, *generator = sys.argv[1:]
    shutil.rmtree(scratch, ignore_errors=True)
    copy = Path(
        shutil.copytree(Path(description).parent, Path(scratch, Path(description).parent.name))
    )
    output, top = Path(scratch, "output.inc"), copy / Path(description).name
    includes = ["-I", scratch, "-I", copy]
    command = [generator[0], *includes, *generator[1:], top, "-o", output]
    assert verdict(command, output) == "accepted", "the undamaged description must be accepted"
    tally, whole = Counter(), top.read_text()
    parts = list(re.finditer(rf'include "({copy.name}/.*)"\n', whole))
    for seed in range(int(count)):
        rng = random.Random(seed)
        part = rng.choice(parts)
        file = Path(scratch, part[1])
        top.write_text(whole[: part.end()])
        original = file.read_text()
        file.write_text(damaged := mutate(original, rng))
        result = verdict(command, output)
        file.write_text(original)
        if result not in ("accepted", "refused"):
            lines = [line for line in damaged.splitlines() if line not in original.splitlines()]
            print(f"seed {seed}, {file.name}:", *lines, result, sep="\n")
            result = "faults"
        tally[result] += 1
    print(*(f"{tally[name]} {name}" for name in ("accepted", "refused", "faults")), sep=", ")


if __name__ == "__main__":
    main()
