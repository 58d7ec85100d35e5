"""Wavesel's lit suite. `lit -v test/FILE` runs one test against ./build.

`-Dbuild=DIR` names another build folder. docs/testing.md lists the substitutions.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from shlex import quote

import lit.formats

source = Path(__file__).resolve().parent.parent
build = Path(lit_config.params.get("build", source / "build")).resolve()
if not (build / "test/site.json").exists():
    lit_config.fatal(f"{build} is not configured: run ./dev build")
site = json.loads((build / "test/site.json").read_text())

config.name = "Wavesel"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mir", ".td", ".cl", ".hip", ".test"]
config.excludes = ["Inputs", "Unit"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

# Bare names such as llc, clang and FileCheck mean those of the LLVM we built against.
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), str(source / "tools"), site["llvm_tools"], config.environment["PATH"]]
)
config.environment["HOME"] = str(Path.home())

if (build / "bin/wavesel-prove").exists():
    config.available_features.add("z3")
if shutil.which("chromium"):
    config.available_features.add("chromium")
browser = ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]
browser += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
browser += ["--user-data-dir=%t.profile"] + ["--no-sandbox"] * (os.geteuid() == 0)

plugin = quote(str(build / "lib/wavesel.so"))
td_includes = f"-I {quote(str(source / 'td'))} -I {quote(site['llvm_include'])}"
cxx = [site["cxx"], "-std=c++17", "-fno-exceptions", "-isystem", site["llvm_include"]]
cxx += ["-I", str(source / "runtime")]
link = [site["llvm_library"], f"-Wl,-rpath,{Path(site['llvm_library']).parent}"]

config.substitutions += [
    ("%llc", f"llc -load {plugin} -verify-machineinstrs"),
    ("%run", f"wavesel-run -load {plugin} -verify-machineinstrs"),
    ("%sweep", f"wavesel-sweep -load {plugin} -save=%t.faults"),
    ("%clang", f"clang -fplugin={plugin}"),
    ("%plugin", plugin),
    ("%wavesel-tblgen", f"wavesel-tblgen {td_includes}"),
    ("%wavesel-prove", f"wavesel-prove {td_includes}"),
    ("%td-includes", td_includes),
    ("%cxx", " ".join(map(quote, cxx))),
    ("%link-llvm", " ".join(map(quote, link))),
    ("%chromium", " ".join(browser)),
    ("%python", quote(sys.executable)),
    ("%cmake", quote(site["cmake"])),
    ("%cpack", quote(site["cpack"])),
    ("%root", quote(str(source))),
    ("%build", quote(str(build))),
]
