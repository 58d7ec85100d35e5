"""The programs that are measured: the corpus, and a set that is kept for checking."""

from pathlib import Path

from bench.corpus import Program

HASHCAT = "usr/share/hashcat/OpenCL"
HASHCAT_DEFINES = (
    f"KERNEL_STATIC INCLUDE_PATH={HASHCAT} XM2S(x)=#x M2S(x)=XM2S(x) VENDOR_ID=1 DEVICE_TYPE=4 "
    "LOCAL_MEM_TYPE=1 VECT_SIZE=1 DGST_R0=0 DGST_R1=1 DGST_R2=2 DGST_R3=3 DGST_ELEM=8 "
    "KERN_TYPE=0 ATTACK_EXEC=11 ATTACK_KERN=3 ATTACK_MODE=3"
).split()


def included(name: str, package: str, folder: str, files: str, defines: str = "") -> Program:
    """A program made of these files of one folder, in order."""
    text = "".join(f'#include "{folder}/{file}.cl"\n' for file in files.split())
    return Program(name, package, lambda _: text, defines.split())


def darktable(name: str) -> Program:
    return included(f"darktable-{name}", "darktable", "usr/share/darktable/kernels", name)


def hashcat(name: str) -> Program:
    text = f'#include "{HASHCAT}/{name}.cl"\n'
    short = name.removesuffix("-optimized")
    return Program(
        f"hashcat-{short}", "hashcat-data", lambda _: text, HASHCAT_DEFINES, "^gpu_|_[ms](08|16)$"
    )


def ufo(name: str) -> Program:
    return included(f"ufo-{name}", "ufo-filters-data", "usr/share/ufo", name)


def silx(name: str, files: str, defines: str = "") -> Program:
    folder = "usr/lib/python3/dist-packages/silx/resources/opencl"
    return included(f"silx-{name}", "python3-silx", folder, files, defines)


def clblast(kernel: str, precision: int, defines: str = "") -> Program:
    """CLBlast keeps its sources as strings in its library: a common one, and one per routine."""

    def source(root: Path) -> str:
        library = next(root.glob("usr/lib/*/libclblast.so.*.*"))
        strings = library.read_bytes().split(b"\0")
        wanted = [b"#define PRECISION 32", f"void {kernel}(".encode()]
        return "\n".join(next(s for s in strings if part in s).decode() for part in wanted)

    name = f"clblast-{kernel.lower()}-f{precision}"
    return Program(name, "libclblast1", source, [f"PRECISION={precision}", *defines.split()])


CORPUS = [
    *map(darktable, "basic filmic channelmixer demosaic_rcd denoiseprofile extended".split()),
    *(hashcat(f"m{mode:05}_a3-optimized") for mode in (0, 100, 1400, 1700, 17400)),
    hashcat("m00400-pure"),
]

HELD_OUT = [
    *map(darktable, "atrous bilateral colorreconstruction demosaic_ppg liquify nlmeans".split()),
    *(hashcat(f"m{mode:05}_a3-optimized") for mode in (200, 600, 6000, 11500)),
    hashcat("m00500-optimized"),
    *map(ufo, "complex cumsum histthreshold med-mad-reject phase-retrieval".split()),
    silx("byte_offset", "codec/byte_offset"),
    silx("bitonic", "bitonic"),
    clblast("XgemmDirectNN", 16, "WGD=32 MDIMCD=8 NDIMCD=8 VWMD=2 VWND=2 KWID=2"),
    clblast("XgemvFast", 64, "WPT2=4 VW2=2"),
    clblast("Xaxpy", 16, "VW=4 WPT=2"),
    clblast("Xamax", 64),
]

SETS = {"corpus": CORPUS, "held-out": HELD_OUT}
