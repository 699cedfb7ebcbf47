"""Says what kinds of mistake a response makes, and shows each."""

from collections import Counter
from typing import Any

from corefkit.errors import InputError, SettingsError
from corefkit.evaluation._error_types import ERROR_TYPES, classify, first_readings
from corefkit.evaluation._findings import Mistake
from corefkit.evaluation._html import Section, page
from corefkit.evaluation._inputs import Source
from corefkit.evaluation._links import MENTION_KINDS, ROLE_ERRORS, link_mistakes, pleonastic_mistakes, verdicts
from corefkit.evaluation._matching import Settings, Singletons, without_singletons
from corefkit.evaluation._pairing import Pair, pair_up
from corefkit.evaluation._report import report_on
from corefkit.evaluation._tables import Row, table


class Analysis:
    """The mistakes of a response, as :func:`analyze` returns them. Print it for tables."""

    def __init__(self, pairs: list[Pair], singletons: Singletons) -> None:
        self._settings = Settings(singletons)
        self._report = report_on(pairs, Settings())
        self._decided: Counter[tuple[str, str]] = Counter()
        self._same_pronoun = 0
        self._sections = [self._examine(pair) for pair in pairs]

    def _examine(self, pair: Pair) -> Section:
        if (document := pair.key_document) is None:
            raise InputError("error analysis needs the words: give the key as documents or a path")
        key, response = first_readings(pair.key), first_readings(pair.response)
        if self._settings.singletons == "drop":
            key, response = without_singletons(key), without_singletons(response)
        mistakes = classify(document, key, response)
        judged = verdicts(pair)
        for kind, role, mistake in link_mistakes(pair, document, judged):
            self._decided[kind, role] += 1
            mistakes += [mistake] if mistake else []
        for mistake, same in pleonastic_mistakes(document, pair.key, response, judged):
            mistakes.append(mistake)
            self._same_pronoun += same
        return Section(document, key, response, mistakes)

    def examples(self, kind: str | None = None) -> list[Mistake]:
        """The mistakes behind a count, or all of them.

        ``kind`` is a key of :attr:`counts`, ``"pleonastic"``, a link error such as ``"false_link"``, or a link error
        narrowed down, as in ``"false_link/pronoun"`` and ``"false_link/pronoun/singleton"``.
        """
        check_kind(kind)
        mistakes = (mistake for section in self._sections for mistake in section.mistakes)
        return [mistake for mistake in mistakes if kind is None or _is_of(mistake.kind, kind)]

    @property
    def counts(self) -> dict[str, int]:
        """How often each of Kummerfeld and Klein's seven error types occurs."""
        return _type_counts(self.examples())

    @property
    def by_document(self) -> dict[str, dict[str, int]]:
        """The same counts for each document, by name."""
        return {section.document.name: _type_counts(section.mistakes) for section in self._sections}

    @property
    def links(self) -> dict[str, dict[str, dict[str, int]]] | None:
        """Link errors and numbers of mentions, as in ``links["pronoun"]["anaphoric"]["wrong_link"]``.

        ``None`` unless the response came from a resolver's ``predict``, as files do not record link decisions.
        """
        if not self._decided:
            return None
        counts = Counter(mistake.kind for mistake in self.examples())
        return {
            kind: {
                role: {error: counts[f"{error}/{kind}/{role}"] for error in errors}
                | {"mentions": self._decided[kind, role]}
                for role, errors in ROLE_ERRORS.items()
            }
            for kind in MENTION_KINDS
        }

    @property
    def pleonastic(self) -> dict[str, int]:
        """The ``false_links`` from an "it" or "you" that the key lacks, and how many go to the ``same_pronoun``."""
        return {"false_links": len(self.examples("pleonastic")), "same_pronoun": self._same_pronoun}

    @property
    def signature(self) -> str:
        """The version and settings behind the counts."""
        return self._settings.signature

    def to_dict(self) -> dict[str, Any]:
        """Every count and the signature, ready for JSON."""
        counts = {"total": self.counts, "documents": self.by_document}
        return {**counts, "links": self.links, "pleonastic": self.pleonastic, "signature": self.signature}

    def to_html(self) -> str:
        """A self-contained page: the scores, a chart of the errors, and each document with its mentions marked."""
        return page(self._report, self._sections, self._link_rows(), self._pleonastic_note(), self.signature)

    def __str__(self) -> str:
        types = table([("Error type", "Count"), *((ERROR_TYPES[kind], count) for kind, count in self.counts.items())])
        links = [table(rows)] if (rows := self._link_rows()) else []
        return "\n\n".join([types, *links, f"{self._pleonastic_note()}\n{self.signature}"])

    def _link_rows(self) -> list[Row]:
        if (links := self.links) is None:
            return []
        columns = [(role, count) for role, errors in ROLE_ERRORS.items() for count in (*errors, "mentions")]
        rows: list[Row] = [["", *(role.capitalize() for role, _ in columns)]]
        rows.append(["", *(count.replace("_", " ") for _, count in columns)])
        for kind, title in MENTION_KINDS.items():
            rows.append([title, *(links[kind][role][count] for role, count in columns)])
        return rows

    def _pleonastic_note(self) -> str:
        wording = 'False links from a pleonastic "it" or "you": {false_links} ({same_pronoun} to the same pronoun)'
        return wording.format(**self.pleonastic)


def _type_counts(mistakes: list[Mistake]) -> dict[str, int]:
    counts = Counter(mistake.kind for mistake in mistakes)
    return {kind: counts[kind] for kind in ERROR_TYPES}


def _is_of(kind: str, family: str) -> bool:
    return f"{kind}/".startswith(f"{family}/")


def is_link_error(kind: str) -> bool:
    """Whether this kind of mistake is found in a resolver's link decisions, which files do not record."""
    return any(_is_of(kind, error) for errors in ROLE_ERRORS.values() for error in errors)


def check_kind(kind: str | None) -> None:
    """Refuse a kind of mistake that does not exist, as an empty list of examples would hide the slip."""
    cells = [f"{e}/{each}/{role}" for role, errors in ROLE_ERRORS.items() for e in errors for each in MENTION_KINDS]
    known = [*ERROR_TYPES, "pleonastic", *cells]
    if kind is not None and not any(_is_of(each, kind) for each in known):
        families = ", ".join(dict.fromkeys(each.partition("/")[0] for each in known))
        raise SettingsError(f"there is no kind of mistake named {kind!r}: choose from {families}")


def analyze(key: Source, response: Source, *, singletons: Singletons = "drop") -> Analysis:
    """Sort a response's mistakes into kinds.

    Args:
        key: The right clusters, as documents or a path. Tags and trees, if it has them, refine the analysis.
        response: The predicted clusters, in any form that :func:`evaluate` takes.
        singletons: ``"drop"`` entities of one mention on both sides before counting error types, or ``"keep"`` them.
    """
    return Analysis(pair_up(key, response), singletons)
