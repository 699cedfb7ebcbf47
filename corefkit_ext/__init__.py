"""Compiled kernels over plain arrays. Private to corefkit: they trust their indices, so callers validate first."""

from pkgutil import extend_path

# After `pip install .`, Python started in the checkout finds this folder first, and only the installed one is compiled.
__path__ = extend_path(__path__, __name__)
