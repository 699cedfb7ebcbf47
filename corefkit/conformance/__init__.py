"""The checks that every built-in resolver, scorer and learner passes, for you to run on your own.

Each works on a copy of what it is given and on tiny documents of its own, and raises ``AssertionError`` with the rule
that was broken. So a call is a whole test, in any test framework or none.
"""

from corefkit.conformance._learners import check_learner
from corefkit.conformance._resolvers import check_resolver
from corefkit.conformance._scorers import check_scorer

__all__ = ["check_learner", "check_resolver", "check_scorer"]
