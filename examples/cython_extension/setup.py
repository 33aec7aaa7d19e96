"""With tiekit, Cython and setuptools installed: ``python setup.py build_ext --inplace``."""

from Cython.Build import cythonize
from setuptools import Extension, setup

import tiekit as tk

extension = Extension("neighbor_rank", ["neighbor_rank.pyx"], include_dirs=[tk.get_include()])
setup(name="neighbor-rank", ext_modules=cythonize([extension]))
