"""A detector for parsed input that also listens to a learned one."""

from collections.abc import Sequence

import numpy as np

from corefkit._component import State
from corefkit.document import Document
from corefkit.mentions import Column, Detector, Mentions
from corefkit.mentions._candidates import span_keys


class CombinedDetector(Detector):
    """The mentions of two detectors together, over the tags and syntax of the first.

    Each mention takes its ``probability`` and ``category`` from the second detector, and its ``origin`` from both.

    Args:
        rules: Usually a :class:`~corefkit.mentions.SyntaxDetector`.
        learned: Usually a :class:`FrontEnd`.
    """

    def __init__(self, rules: Detector, learned: Detector) -> None:
        self.rules = rules
        self.learned = learned

    def check(self, document: Document) -> None:
        self.rules.check(document)
        self.learned.check(document)

    def fit_detect(self, documents: Sequence[Document], *, seed: int = 0, progress: bool = False) -> Mentions:
        tables = (
            detector.fit_detect(documents, seed=seed, progress=progress) for detector in (self.rules, self.learned)
        )
        return _union(*tables)

    def detect(self, documents: Sequence[Document]) -> Mentions:
        return _union(self.rules.detect(documents), self.learned.detect(documents))

    def state(self) -> State:
        return {"rules": self.rules.state(), "learned": self.learned.state()}

    def restore(self, state: State) -> None:
        self.rules.restore(state["rules"])
        self.learned.restore(state["learned"])


def _union(ruled: Mentions, learned: Mentions) -> Mentions:
    start, end, head = (
        np.concatenate([getattr(ruled, name), getattr(learned, name)]) for name in ("start", "end", "head")
    )
    # The first of two equal spans is kept, so the rules' head wins.
    _, kept, place = np.unique(span_keys(start, end), return_index=True, return_inverse=True)
    in_ruled, in_learned = np.full((2, len(kept)), -1)
    in_ruled[place[: len(ruled)]], in_learned[place[len(ruled) :]] = np.arange(len(ruled)), np.arange(len(learned))
    origins: list[Column] = [
        table.origin.take(rows).fill("none") for table, rows in ((ruled, in_ruled), (learned, in_learned))
    ]
    return Mentions(
        ruled.tokens,
        start[kept],
        end[kept],
        head[kept],
        category=learned.category.take(in_learned),
        probability=np.append(learned.probability, np.float32(0))[in_learned],
        origin=origins[0].join(origins[1]),
        gender_counts=ruled.gender_counts,
    )
