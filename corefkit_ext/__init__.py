"""Compiled kernels over plain arrays. Private to corefkit: they trust their indices, so callers validate first."""
