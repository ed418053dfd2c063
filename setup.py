"""Builds the search kernel. Everything else about the package is in pyproject.toml."""

from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup

SOLVER = "src/spiderfamily/_solver"

(kernel,) = cythonize(
    Extension(
        "spiderfamily._solver.kernel",
        [f"{SOLVER}/kernel.pyx"],
        depends=sorted(glob(f"{SOLVER}/kernel_parts/*.pxi")),
    ),
    build_dir="build",
)
kernel.optional = True  # without a compiler, the install goes on with the Python engine
setup(ext_modules=[kernel])
