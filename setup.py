"""Compiles the kernels; everything else is declared in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("corefkit_ext")

# Neither flag changes a result: they only let loops with a square root or a comparison be vectorised.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-fno-math-errno", "-fno-trapping-math"]
if "-fsanitize" in os.environ.get("CFLAGS", ""):
    FLAGS += ["-O1", "-g1"]  # far quicker to compile, and reports name their lines

extensions = [
    Extension(
        f"corefkit_ext.{source.stem}",
        [source.as_posix()],
        include_dirs=[str(KERNELS)],
        depends=[header.as_posix() for header in sorted(KERNELS.glob("*.h"))],
        extra_compile_args=FLAGS,
    )
    for source in sorted(KERNELS.glob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": True}},
)
