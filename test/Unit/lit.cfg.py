"""Runs the GoogleTest programs that wavesel_add_unittest builds."""

from pathlib import Path

import lit.formats

build = Path(lit_config.params.get("build", Path(__file__).resolve().parents[2] / "build"))

config.name = "Wavesel-Unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = str(build.resolve() / "unittests")
