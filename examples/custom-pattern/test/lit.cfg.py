"""Runs the tests with -Dplugin=FILE and, for tools that are elsewhere, -Drun=FILE -Dllvm=DIR."""

import os
from pathlib import Path
from shlex import quote

import lit.formats

plugin = Path(lit_config.params["plugin"]).resolve()
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-22/bin")
run = [lit_config.params.get("run", "wavesel-run"), "-load", str(plugin), "-description"]
run.append(str(Path(__file__).parent.parent / "Custom.td"))

config.name = "CustomPattern"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
config.test_exec_root = str(plugin.parent / "test")
config.environment["PATH"] = llvm + os.pathsep + config.environment["PATH"]
config.substitutions.append(("%llc", f"llc -load {quote(str(plugin))} -verify-machineinstrs"))
config.substitutions.append(("%run", " ".join(map(quote, run))))
