#!/usr/bin/env python3
"""./dev, as the pages see it: everything is built, and what takes minutes is only parsed."""

import sys

import real_dev

options = real_dev.parse()
is_quick = options.action is real_dev.demo or any("filter" in flag for flag in options.rest)
real_dev.make = lambda *targets: None
sys.exit(real_dev.main() if is_quick else 0)
