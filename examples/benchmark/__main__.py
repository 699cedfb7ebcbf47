"""Measures corefkit's speed and memory beside two yardsticks: ``python examples/benchmark``.

Times are CPU time on one thread, unless a line says otherwise. Ratios to a yardstick are left out if it is not
installed: PyTorch for one, spaCy with en_core_web_sm for the other.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

import pairs
import raw_text
import training
from bench import Bench
from threadpoolctl import threadpool_limits

import corefkit as ck

PARTS = {
    "text": raw_text.corpus,
    "short": raw_text.short_texts,
    "stages": raw_text.stages,
    "cold": raw_text.cold_start,
    "threads": raw_text.threads,
    "book": raw_text.book,
    "stream": raw_text.stream,
    "score": training.scoring,
    "pairs": pairs.pair_scoring,
    "conll": training.file_to_file,
    "train-g1": training.g1,
    "train-limeric": training.limeric,
    "train-best": training.best,
    "train-large": training.large_corpus,
    "incremental": training.incremental,
}


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())


def _title(name: str) -> str:
    return (PARTS[name].__doc__ or "").splitlines()[0]


def _arguments() -> argparse.Namespace:
    parts = "parts:\n" + "\n".join(f"  {name:<14} {_title(name)}" for name in PARTS)
    parser = argparse.ArgumentParser("benchmark", None, __doc__, parts, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=list(PARTS), metavar="PART", help="the parts to run")
    add(
        "--data",
        type=Path,
        metavar="FOLDER",
        help="holds train.conll and dev.conll, and the same as .conllu for their raw text\n"
        "(default: OntoGUM, downloaded by corefkit.datasets)",
    )
    add("--g1", type=Path, metavar="FILE", help="a g1 model trained on that data, to save training one")
    add("--model", type=Path, metavar="FILE", help="the model for raw text (default: the bundled one)")
    add("--spacy-python", default=sys.executable, metavar="PATH", help="a Python that has en_core_web_sm")
    add("--quick", action="store_true", help="tiny sizes on examples/sample: shows that it runs, measures nothing")
    return parser.parse_args()


def main() -> None:
    options = _arguments()
    data = options.data or (Path(__file__).resolve().parents[1] / "sample" if options.quick else None)
    print(f"corefkit {ck.__version__}, Python {platform.python_version()}, {_processor()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        bench = Bench(Path(scratch), data, options.g1, options.model, options.spacy_python, options.quick)
        for name in options.only:
            print(f"\n[{name}] {_title(name)}", flush=True)
            PARTS[name](bench)


if __name__ == "__main__":
    try:
        main()
    except ck.CorefkitError as error:
        sys.exit(f"error: {error}")
