"""Build the kernel for other platforms on x86-64 Linux, test it there, and compare results.

    python tools/platforms.py [windows] [arm] [pyodide] [python3.14] [--tests ARGUMENTS]

Windows runs under Wine, Arm under qemu and Pyodide under node. It needs micromamba, npm
and Debian's wine, gcc-mingw-w64-x86-64, qemu-user and gcc-aarch64-linux-gnu, and fetches
the rest into build/platforms. It leaves a wheel for Pyodide there, for `spiderfamily site`.
"""

import argparse
import difflib
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import spiderfamily

PROJECT = Path(__file__).resolve().parents[1]
KITS = Path(os.environ.get("SPIDERFAMILY_KITS", PROJECT / "build/platforms"))
PYODIDE = KITS / "node_modules/pyodide"
PACKAGES = "attrs cattrs click colorama filelock joblib lazy-loader tqdm pytest"
# Later ones have compiled parts, which Pyodide lacks.
HYPOTHESIS = "hypothesis<6.150"


class Platform(NamedTuple):
    kit: str  # a folder of conda-forge's packages
    conda: str  # the arguments that make it
    version: str  # of Python
    wheel_tag: str
    suffix: str  # of a compiled module
    compiler: str
    python: str
    tests: str = "tests"


PLATFORMS = {
    "windows": Platform(
        "windows",
        "--platform win-64 python=3.12",
        "3.12",
        "win_amd64",
        ".cp312-win_amd64.pyd",
        "x86_64-w64-mingw32-gcc -shared -DMS_WIN64 -D_UCRT -I{kit}/include {source}"
        " {kit}/python312.dll {kit}/ucrtbase.dll",
        "wine {kit}/python.exe",
        # Wine loses the empty messages by which joblib wakes its workers' manager.
        "tests --ignore tests/survey/test_survey_workers.py",
    ),
    "arm": Platform(
        "arm",
        "--platform linux-aarch64 python=3.12",
        "3.12",
        "manylinux2014_aarch64",
        ".cpython-312-aarch64-linux-gnu.so",
        "aarch64-linux-gnu-gcc -shared -fPIC -I{kit}/include/python3.12 {source}",
        "qemu-aarch64 -L /usr/aarch64-linux-gnu {kit}/bin/python3.12",
        # Under emulation the others take hours.
        "tests/kernel tests/players/test_networks.py -k 'vector or stored or kernel'",
    ),
    "pyodide": Platform(
        "emscripten",
        "emscripten=4.0.9 python=3.13",
        "3.13",
        "pyodide_2025_0_wasm32",
        ".cpython-313-wasm32-emscripten.so",
        "{kit}/bin/emcc -fPIC -msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP -sSIDE_MODULE=1"
        " -sWASM_BIGINT -I{kit}/wasm-include {source}",
        f"node {PROJECT}/tools/run_in_pyodide.mjs {PYODIDE}",
        "tests --capture=sys -p no:faulthandler",
    ),
    "python3.14": Platform(
        "py314",
        "python=3.14",
        "3.14",
        "manylinux2014_x86_64",
        ".cpython-314-x86_64-linux-gnu.so",
        "gcc -shared -fPIC -I{kit}/include/python3.14 {source}",
        "{kit}/bin/python3.14",
    ),
}


def run(command, **options):
    return subprocess.run(shlex.split(command), cwd=PROJECT, **{"check": True} | options)


def translated_modules():
    """The C that Cython makes of each module, by the module's path in the package."""
    from Cython.Build import cythonize

    os.chdir(PROJECT)
    setup = runpy.run_path("setup.py")
    modules = map(setup["kernel_module"], Path("src/spiderfamily/_kernel").glob("*/*.pyx"))
    options = {"include_path": ["src"], "compiler_directives": setup["DIRECTIVES"]}
    modules = cythonize(list(modules), build_dir="build", quiet=True, **options)
    return {module.name.replace(".", "/"): module for module in modules}


def fetch_kit(name, platform):
    kit = KITS / platform.kit
    if not kit.exists():
        run(f"micromamba create -y -q -c conda-forge -p {kit} {platform.conda}")
    (kit / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # which Wine cannot serve
    if name == "pyodide" and not (kit / "wasm-include").exists():
        run(f"npm install --prefix {KITS} pyodide@0.29")
        write_wasm_headers(kit, platform)
    return kit


def write_wasm_headers(kit, platform):
    """Linux's headers, with the numbers that Pyodide's Python was configured with."""
    script = KITS / "numbers.py"
    script.write_text(
        "import json,sysconfig; print(json.dumps(sysconfig.get_config_vars()))"
    )
    environment = os.environ | {"PYTHONPATH": str(KITS)}
    done = run(f"{platform.python} {script}", capture_output=True, env=environment)
    script.unlink()
    numbers = json.loads(done.stdout)

    def define(line):
        value = numbers.get(line[1] or line[2])
        if not isinstance(value, int):
            return line[0]
        return f"#define {line[1] or line[2]} {value}" if value else ""

    shutil.copytree(kit / "include/python3.13", kit / "wasm-include")
    header, lines = (
        kit / "wasm-include/pyconfig.h",
        r"# *define (\w+) \d+|/\* #undef (\w+) \*/",
    )
    header.write_text(re.sub(lines, define, header.read_text()))


def compile_module(platform, kit, module, out):
    source = Path(module.sources[0])
    if out.exists() and out.stat().st_mtime > max(
        path.stat().st_mtime for path in [source, *map(Path, module.depends)]
    ):
        return
    out.unlink(missing_ok=True)
    flags = ["-O2 -w -fwrapv -DNDEBUG", *module.extra_compile_args, f"-o {out}"]
    flags += [f"-I{folder}" for folder in module.include_dirs]
    done = run(
        " ".join([platform.compiler.format(kit=kit, source=source), *flags]),
        env=os.environ | {"PATH": f"{kit}/bin:{os.environ['PATH']}"}
        if "emcc" in platform.compiler
        else None,
        check=False,
        capture_output=True,
        text=True,
    )
    # Emscripten's last step fails with conda-forge's binaryen, after the file is linked.
    if done.returncode and not ("wasm-opt" in done.stderr and out.exists()):
        sys.exit(done.stderr)


def install(name, platform, modules):
    """Return a folder with the package, built for the platform, and what its tests need."""
    kit, site = fetch_kit(name, platform), KITS / f"{name}-site"
    if not site.exists():
        run(
            f"{sys.executable} -m pip install -q --target {site} --only-binary :all: "
            f"--platform {platform.wheel_tag} --python-version {platform.version} "
            f"{PACKAGES} '{HYPOTHESIS}'"
        )
    for old in (site / "spiderfamily").rglob("*"):
        if old.is_file() and not old.name.endswith(platform.suffix):
            old.unlink()
    left_out = shutil.ignore_patterns("*.so", "*.pyx", "*.pxd", "*.h", "__pycache__")
    shutil.copytree(
        PROJECT / "src/spiderfamily",
        site / "spiderfamily",
        ignore=left_out,
        dirs_exist_ok=True,
    )

    def build(path):
        compile_module(platform, kit, modules[path], site / f"{path}{platform.suffix}")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, modules))
    return site


def write_wheel(site, platform):
    name, python = f"spiderfamily-{spiderfamily.__version__}", "cp313-cp313"
    tag = f"{python}-{platform.wheel_tag}"
    needs = "attrs", "cattrs", "click", "lazy-loader"
    about = {
        "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "METADATA": "Metadata-Version: 2.1\nName: spiderfamily\n"
        f"Version: {spiderfamily.__version__}\n"
        + "".join(f"Requires-Dist: {need}\n" for need in needs),
        "RECORD": "",
    }
    with zipfile.ZipFile(KITS / f"{name}-{tag}.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for file in sorted((site / "spiderfamily").rglob("*.*")):
            wheel.write(file, file.relative_to(site))
        for file, text in about.items():
            wheel.writestr(f"{name}.dist-info/{file}", text)
    print("wrote", wheel.filename, flush=True)


def output_of(command, environment=None):
    """Through pipes, since Python under Wine does not start with files for its streams."""
    done = run(command, env=environment, check=False, input=b"", capture_output=True)
    return done.returncode, (done.stdout + done.stderr).decode(
        errors="replace"
    ).splitlines()


def check(name, modules, expected, tests):
    platform = PLATFORMS[name]
    site = install(name, platform, modules)
    if name == "pyodide":
        write_wheel(site, platform)
    python = platform.python.format(kit=KITS / platform.kit)
    environment = os.environ | {"PYTHONPATH": str(site)}
    if name == "windows":
        environment |= {"PYTHONPATH": f"Z:{site}", "WINEDEBUG": "-all"}
        environment["LOKY_MAX_CPU_COUNT"] = "1"
        output_of(f"{python} -V", environment)  # Wine's first start prints its own notes
    _, found = output_of(f"{python} tools/fingerprint.py", environment)
    differences = list(
        difflib.unified_diff(expected, found, "linux", name, lineterm="", n=0)
    )
    print(
        *differences or [f"{name}: {len(found)} results equal Linux's"],
        sep="\n",
        flush=True,
    )
    if tests == "":
        return not differences
    command = f"{python} -m pytest -p no:cacheprovider --tb=short {tests or platform.tests}"
    status, lines = output_of(command, environment)
    print(*lines[0 if status else -1 :], sep="\n", flush=True)
    return not (differences or status)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platforms", nargs="*", default=list(PLATFORMS))
    parser.add_argument("--tests", help="pytest's arguments, or nothing to run no test")
    options = parser.parse_args()
    if unknown := set(options.platforms) - set(PLATFORMS):
        parser.error(f"no such platform: {', '.join(unknown)}")
    KITS.mkdir(parents=True, exist_ok=True)
    modules = translated_modules()
    status, expected = output_of(f"{sys.executable} tools/fingerprint.py")
    if status:
        sys.exit("\n".join(expected))
    results = [check(name, modules, expected, options.tests) for name in options.platforms]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
