"""What the parts share: the data, the texts made from it, trained models and the spaCy yardstick."""

import json
import subprocess
from collections.abc import Iterator
from functools import cached_property
from itertools import cycle
from pathlib import Path

from measuring import ONE_THREAD, Cost, run_corefkit, show

import corefkit as ck
from corefkit import datasets

_QUICK_DIVISOR = 500
_SPACY = """
import json, sys, time, spacy
nlp, texts = spacy.load("en_core_web_sm", exclude=["lemmatizer"]), json.load(sys.stdin)
nlp("The first call sets things up.")
start = time.process_time()
for text in texts:
    nlp(text)
print(time.process_time() - start)
"""


class Bench:
    """Everything is made when first needed, and once."""

    def __init__(
        self, scratch: Path, data: Path | None, g1: Path | None, model: Path | None, spacy_python: str, quick: bool
    ) -> None:
        self.scratch, self.model, self.quick = scratch, model, quick
        self._data, self._g1, self._spacy_python = data, g1, spacy_python
        self._trainings: dict[str, Cost] = {}
        self._resolutions: dict[tuple[Path, int], Cost] = {}

    def size(self, full: int) -> int:
        return full // _QUICK_DIVISOR if self.quick else full

    def conll(self, split: str) -> Path:
        path = (self._data or self.scratch) / f"{split}.conll"
        if self._data is None and not path.exists():
            ck.write(datasets.ontogum(split, syntax="trees", named_entities=True), path)
        return path

    @cached_property
    def train(self) -> list[ck.Document]:
        return ck.read(self.conll("train"))

    @cached_property
    def dev(self) -> list[ck.Document]:
        return ck.read(self.conll("dev"))

    def training(self, preset: str) -> Cost:
        """The cost of ``corefkit train``."""
        if preset not in self._trainings:
            options = ["--preset", preset, "-o", self.scratch / f"{preset}.npz", *["--epochs", 1] * self.quick]
            self._trainings[preset] = run_corefkit("train", self.conll("train"), *options)
        return self._trainings[preset]

    def trained(self, preset: str) -> Path:
        if preset == "g1" and self._g1:
            return self._g1
        self.training(preset)
        return self.scratch / f"{preset}.npz"

    def resolving(self, source: Path, threads: int = 1) -> Cost:
        """The cost of ``corefkit resolve`` from raw text to JSON lines."""
        if (source, threads) not in self._resolutions:
            options = ["-o", self.scratch / "resolved.jsonl", "--threads", threads]
            options += ["-m", self.model] if self.model else []
            self._resolutions[source, threads] = run_corefkit("resolve", source, *options)
        return self._resolutions[source, threads]

    def texts(self, tokens: int, longest: int | None = None) -> Iterator[tuple[str, int]]:
        """The corpus's raw texts with their sizes, over and over, cut to ``longest`` sentences and to ``tokens``."""
        for document in cycle(self._raw_documents):
            sentences = document.sentences
            step = longest or len(sentences)
            for first in range(0, len(sentences) - step + 1, step):
                start = sentences[first].start
                end = min(sentences[first + step - 1].end, start + tokens)
                yield document.phrase((start, end)), end - start
                if not (tokens := tokens - (end - start)):
                    return

    def json_lines(self, name: str, texts: list[str]) -> Path:
        path = self.scratch / f"{name}.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return path

    def show_rate(self, tokens: int, cost: Cost) -> None:
        show(f"{tokens:,} tokens, whole process", cost)
        show("rate", f"{tokens / cost.cpu:,.0f} tokens/s")
        if self._spacy_rate:
            show("against spaCy", f"{tokens / cost.cpu / self._spacy_rate:.1f}x")

    @cached_property
    def _spacy_rate(self) -> float | None:
        """``en_core_web_sm`` on dev's raw text, loading left out. Tokens are the corpus's, as they are for corefkit."""
        documents = self._with_text("dev")
        texts = json.dumps([document.phrase((0, len(document))) for document in documents])
        try:
            command = [self._spacy_python, "-c", _SPACY]
            done = subprocess.run(command, input=texts, env=ONE_THREAD, capture_output=True, text=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            show("spaCy yardstick", f"skipped: {self._spacy_python} cannot run en_core_web_sm; see --spacy-python")
            return None
        rate = sum(map(len, documents)) / float(done.stdout.split()[-1])
        show("spaCy yardstick", f"{rate:,.0f} tokens/s")
        return rate

    @cached_property
    def _raw_documents(self) -> list[ck.Document]:
        return self._with_text("dev") + self._with_text("train")

    def _with_text(self, split: str) -> list[ck.Document]:
        """Without CoNLL-U files, tokens joined by spaces stand in for the raw text."""
        if self._data is None:
            return datasets.ontogum(split, syntax="dependencies")
        path = self._data / f"{split}.conllu"
        return ck.read(path if path.exists() else self.conll(split))
