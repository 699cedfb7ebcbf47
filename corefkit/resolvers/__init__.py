"""Resolvers own the candidates, the costs and the training loop."""

from corefkit.resolvers._candidates import Candidates
from corefkit.resolvers._examples import Example
from corefkit.resolvers._incremental import IncrementalResolver
from corefkit.resolvers._losses import Loss, OneBestMargin, SlackMargin, SoftmaxMargin
from corefkit.resolvers._ranker import MentionRanker
from corefkit.resolvers._resolver import Resolver
from corefkit.resolvers._subtasks import AnaphoricityTask, AntecedentTask

__all__ = [
    "AnaphoricityTask",
    "AntecedentTask",
    "Candidates",
    "Example",
    "IncrementalResolver",
    "Loss",
    "MentionRanker",
    "OneBestMargin",
    "Resolver",
    "SlackMargin",
    "SoftmaxMargin",
]
