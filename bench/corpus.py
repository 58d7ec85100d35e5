"""Turns OpenCL programs from Debian's packages into bitcode modules."""

import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

DEVICE_LIBRARIES = (
    "opencl ocml ockl oclc_daz_opt_off oclc_unsafe_math_off oclc_finite_only_off "
    "oclc_correctly_rounded_sqrt_off oclc_wavefrontsize64_on oclc_isa_version_900 "
    "oclc_abi_version_500"
).split()
CLANG = (
    "clang-22 -x cl -cl-std=CL1.2 --target=amdgcn-amd-amdhsa -nogpulib "
    "-mcode-object-version=5 -O2 -emit-llvm -c -w"
).split()


@dataclass(frozen=True)
class Program:
    """One OpenCL program. `source` gives its text from the unpacked package's folder."""

    name: str
    package: str
    source: Callable[[Path], str]
    defines: Sequence[str] = ()
    left_out: str = "$^"  # The names of kernels that are dropped.


def without_images(module: Path) -> Path:
    """The twin of a module for processors that have no image instructions.

    It exists only for modules that use images, and is empty if all their kernels do.
    """
    return module.with_suffix(".no-images")


def unpack(package: str, cache: Path) -> Path:
    folder = cache / package
    if not folder.exists():
        print(f"Downloading {package}", flush=True)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch, check=True)
            archive = next(Path(scratch).glob("*.deb"))
            subprocess.run(["dpkg-deb", "-x", archive, f"{scratch}/files"], check=True)
            Path(scratch, "files").rename(folder)
    return folder


def kernels(bitcode: bytes) -> dict[str, bool]:
    """Each kernel's name, and whether it takes an image."""
    text = subprocess.check_output(["llvm-dis-22"], input=bitcode).decode()
    images = set(re.findall(r'^(!\d+) = .*!"image\dd', text, re.M))
    found = re.findall(r"^define .*amdgpu_kernel .*?@(\w+)\(.*!kernel_arg_type (!\d+)", text, re.M)
    return {name: types in images for name, types in found}


def keep(bitcode: bytes, names: Sequence[str]) -> bytes:
    """The module with only these kernels and what they call."""
    if not names:
        return b""
    public = "-internalize-public-api-list=" + ",".join(names)
    command = ["opt-22", "-passes=internalize,globaldce", public]
    return subprocess.check_output(command, input=bitcode)


def build(program: Program, folder: Path, packages: Path) -> Path:
    """The program's module in `folder`, compiled unless it is there already."""
    module = folder / f"{program.name}.bc"
    if module.exists():
        return module
    root = unpack(program.package, packages)
    libraries = next(unpack("rocm-device-libs", packages).glob("usr/lib/*/amdgcn/bitcode"))
    print(f"Compiling {program.name}", flush=True)
    command = CLANG + [f"-D{define}" for define in program.defines]
    for name in DEVICE_LIBRARIES:
        command += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", f"{libraries}/{name}.bc"]
    bitcode = subprocess.check_output(
        [*command, "-I.", "-", "-o", "-"], input=program.source(root).encode(), cwd=root
    )
    found = kernels(bitcode)
    names = [name for name in found if not re.search(program.left_out, name)]
    if not names:
        raise ValueError(f"{program.name} has no kernels")
    folder.mkdir(parents=True, exist_ok=True)
    if any(found[name] for name in names):
        without_images(module).write_bytes(keep(bitcode, [n for n in names if not found[n]]))
    module.write_bytes(keep(bitcode, names))
    return module
