"""The OpenCL implementations that are compared, and the machine that they run on."""

import os
import platform
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

BENCHMARKS = Path(__file__).resolve().parents[1]
ROOT = BENCHMARKS.parent
CONDA_PACKAGES = {"PoCL": "pocl-cpu", "Intel": "intel-opencl-rt"}


@dataclass(frozen=True)
class Platform:
    name: str
    vendors: Path
    variables: tuple[tuple[str, str], ...] = ()

    def with_variables(self, **variables: str) -> "Platform":
        return Platform(self.name, self.vendors, (*self.variables, *variables.items()))

    def environment(self, caches: str) -> dict[str, str]:
        """Everything that a process may remember for the next one goes to the folder `caches`."""
        chosen = {"OCL_ICD_VENDORS": str(self.vendors), "XDG_CACHE_HOME": caches, "XDG_DATA_HOME": caches,
                  "POCL_CACHE_DIR": caches, "PYTHONDONTWRITEBYTECODE": "1"}
        # A peer from conda-forge needs its own C++ library, which may be newer than the one that the host loads.
        library = Path(os.path.normpath(self.vendors / "../../../lib/libstdc++.so.6"))
        if library.exists():
            chosen["LD_PRELOAD"] = str(library)
        return os.environ | chosen | dict(self.variables)


@dataclass(frozen=True)
class Bench:
    cruller: Platform
    peers: tuple[Platform, ...]
    only: tuple[str, ...]
    seconds: float

    @property
    def everyone(self) -> tuple[Platform, ...]:
        return (self.cruller, *self.peers)


def select(folder: Path, only: tuple[str, ...], pattern: str = "*") -> list[Path]:
    return [file for file in sorted(folder.glob(pattern)) if file.is_file() and (not only or file.stem in only)]


def output(*command: str | Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{' '.join(map(str, command))} failed")
    return done.stdout.strip()


def cruller() -> Platform:
    return Platform("Cruller", Path(output(ROOT / "cruller", "icd")))


def default_peers() -> list[Platform]:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "opencl-peers"
    peers = []
    for name, package in CONDA_PACKAGES.items():
        prefix = cache / name.lower()
        if not prefix.is_dir():
            if not shutil.which("micromamba"):
                sys.exit(f"installing {name} needs micromamba; or name the peers with --peer")
            output("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", package)
        peers.append(Platform(name, prefix / "etc/OpenCL/vendors"))
    return peers


def require_packages(names: list[str]) -> None:
    """Only Debian and its relatives can be asked."""
    if names and shutil.which("dpkg-query"):
        missing = [name for name in dict.fromkeys(names) if "ok installed" not in subprocess.run(
            ["dpkg-query", "--show", "--showformat=${Status}", name], capture_output=True, text=True).stdout]
        if missing:
            sys.exit(f"first run: apt-get install --no-install-recommends {' '.join(missing)}")


def java_home(cruller: Platform) -> Path:
    """The JDK that Cruller's driver starts."""
    configuration = (cruller.vendors.parent / "jvm.conf").read_text()
    return Path(re.findall(r"^jdk=(.*)$", configuration, re.M)[0])


def version(platform: Platform) -> str:
    env = os.environ | {"OCL_ICD_VENDORS": str(platform.vendors)} | dict(platform.variables)
    return output(sys.executable, "-B", BENCHMARKS / "harness/launch.py", "--version", env=env)


def describe(bench: Bench) -> str:
    processor = Path("/proc/cpuinfo").read_text()
    model = next(iter(re.findall(r"model name\s*: (.*)", processor)), platform.machine())
    vectors = " with AVX-512" if "avx512f" in processor else " with AVX2" if "avx2" in processor else ""
    jdk = re.findall(r'JAVA_VERSION="(.*)"', (java_home(bench.cruller) / "release").read_text())[0]
    revision = output("git", "describe", "--always", "--dirty")
    peers = " and ".join(f"{peer.name} {version(peer)}" for peer in bench.peers)
    settings = " ".join(f"{name}={value}" for name, value in os.environ.items() if name.startswith("CRULLER_"))
    return (f"These figures are of revision `{revision}`{f' with `{settings}`' if settings else ''}, on JDK {jdk} and "
            f"{platform.freedesktop_os_release()['PRETTY_NAME']}.\nThe processor is {model}{vectors}, of which "
            f"{len(os.sched_getaffinity(0))} cores are used.\nThe peers are {peers}.")
