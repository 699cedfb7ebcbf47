"""Feeds damaged files to a reader or to the model loader, and reports anything but corefkit's own errors.

    python examples/fuzz.py conll --seconds 600
    python examples/fuzz.py model --model g1.npz

Run it in a checkout: the readers' seeds are the samples of the tests. Whatever a reader accepts is also written in
an output format. Inputs that crash, hang or exhaust the memory limit are saved, and the exit status is then 1.
"""

import argparse
import faulthandler
import gzip
import io
import json
import random
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import corefkit
from corefkit._archive import _checksum
from corefkit.readers import INPUT_FORMATS, OUTPUT_FORMATS, read, write

SAMPLES = Path(__file__).parent.parent / "tests" / "readers" / "samples"
CPU_SECONDS_FOR_ONE_INPUT = 20
MEMORY_BYTES = 4 * 2**30
PIECES = [
    *(bytes([byte]) for byte in b'()[]{}|\t\n\r #*-_.,:;"\\=019\x00\x81\xff'),
    *(piece.encode() for piece in ("²", "٣", "😀", "\u00a0", "\u2028", "\ufeff", "\\ud800", "[1/2]", "1.1", "1-2")),
    b"9" * 5000,
    b"(" * 3000,
    b"[" * 3000,
]
JSON_VALUES = [None, True, -1, 0, 1, 2**31, 2**70, 0.5, float("nan"), "", " ", "x", [], {}, [[]], [[0, 1]], [[[0, 1]]]]


def mutate_bytes(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        parts = re.split(rng.choice((rb"(\n)", rb"(\s)", rb"(\d+)", rb"(\W)")), data)
        here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
        parts[here] = rng.choice(
            (
                b"",
                parts[there],
                parts[here] * 2,
                rng.choice(PIECES),
                parts[here] + rng.choice(PIECES),
                str(rng.choice((rng.randrange(-1, 40), 10 ** rng.randrange(20)))).encode(),
                rng.randbytes(len(parts[here])),
            )
        )
        data = b"".join(parts[: here + 1] if rng.random() < 0.05 else parts)
    return data


def mutate_json(value: Any, rng: random.Random, stop: float = 0.1) -> Any:
    """Replace or delete one value somewhere inside. ``stop`` is the chance of going no deeper at each level."""
    if not isinstance(value, dict | list) or not value or rng.random() < stop:
        return rng.choice(JSON_VALUES)
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = rng.choices(keys, [len(str(value[key])) ** 0.5 for key in keys])[0]
    if rng.random() < 1.5 * stop:
        del value[key]
    else:
        value[key] = mutate_json(value[key], rng, stop)
    return value


def swap_names(manifest: Any, rng: random.Random) -> Any:
    """Put one of a model's features, terms or classes in the place of another."""
    text = json.dumps(manifest)
    names = list(re.finditer(rng.choice((r'"name": "\w+"', r'"kind": "\w+"', r'"class": "\w+"')), text))
    victim = rng.choice(names)
    return json.loads(text[: victim.start()] + rng.choice(names).group() + text[victim.end() :])


def mutate_member(data: bytes, rng: random.Random) -> bytes:
    """Change one member of a model file so that it still parses: the manifest as JSON, an array as an array."""
    if data.startswith(b"{"):
        return json.dumps(mutate_json(json.loads(data), rng)).encode()
    if not data.startswith(b"\x93NUMPY") or rng.random() < 0.2:
        return mutate_bytes(data[:200], rng) + data[200:]
    array = np.load(io.BytesIO(data))
    if array.dtype == np.uint8 and array.tobytes().startswith((b'{"', b'["')):
        mutate = rng.choice((swap_names, lambda value, rng: mutate_json(value, rng, 0.02)))
        array = np.frombuffer(json.dumps(mutate(json.loads(array.tobytes()), rng)).encode(), np.uint8)
    elif array.size and array.dtype.kind in "iuf" and rng.random() < 0.5:
        array.flat[rng.randrange(array.size)] = np.array(rng.choice((-1, 2**31 - 1, np.nan))).astype(array.dtype)
    else:
        array = rng.choice((array.ravel()[1:], array.ravel()[:0], array[None], array.T, np.zeros(array.shape, "i1")))
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


def reader_target(format: str, folder: Path, rng: random.Random) -> tuple[Callable[[], Path], Callable[[Path], None]]:
    seeds = [path for path in sorted(SAMPLES.iterdir()) if format in ("text", read(path)[0].format)]

    def make() -> Path:
        seed = rng.choice(seeds)
        data = seed.read_bytes()
        if seed.suffix == ".jsonl" and rng.random() < 0.5:
            data = json.dumps(mutate_json(json.loads(data), rng), indent=rng.choice((None, None, 1))).encode()
        else:
            data = mutate_bytes(data * rng.choice((1, 1, 1, 2)), rng)
        if rng.random() < 0.05:
            data = mutate_bytes(rng.choice((gzip.compress(data), data.decode("latin-1").encode("utf-16"))), rng)
        for partner in SAMPLES.glob(f"{seed.stem}.*"):
            (folder / partner.name).write_bytes(data if partner == seed else partner.read_bytes())
        return folder / seed.name

    def run(path: Path) -> None:
        documents = read(path, rng.choice((format, None)))
        target = rng.choice(OUTPUT_FORMATS)
        write(documents, folder / "brat" if target == "brat" else io.BytesIO(), target)

    return make, run


def model_target(model: Path, folder: Path, rng: random.Random) -> tuple[Callable[[], Path], Callable[[Path], None]]:
    packed = model.read_bytes()
    with zipfile.ZipFile(model) as archive:
        members = {name: archive.read(name) for name in archive.namelist() if name != "checksum.npy"}
    manifests = [name for name in members if "manifest" in name] or list(members)
    documents = read(Path(__file__).parent / "sample" / "dev.conll")[:1]

    def make() -> Path:
        path = folder / "model.npz"
        if rng.random() < 0.3:
            # The zip's directory is at its end.
            start = rng.choice((rng.randrange(len(packed)), max(len(packed) - rng.randrange(2000), 0)))
            path.write_bytes(packed[:start] + mutate_bytes(packed[start : start + 8], rng) + packed[start + 8 :])
            return path
        victim = rng.choice(rng.choice((manifests, list(members))))
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in members.items():
                if name != victim or rng.random() < 0.95:
                    archive.writestr(name, mutate_member(data, rng) if name == victim else data)
            # With a sound checksum, the damage reaches the checks behind it.
            with archive.open("checksum.npy", "w") as stream:
                np.save(stream, _checksum(archive))
        return path

    def run(path: Path) -> None:
        loaded = corefkit.load(path)
        loaded.predict(documents)
        loaded.feature_names()

    return make, run


def give_up(*_: object) -> None:
    raise RuntimeError("one input took too long")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=(*INPUT_FORMATS, "model"))
    parser.add_argument("--model", type=Path, help="the model file to damage (default: the bundled one)")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--findings", type=Path, default=Path("fuzz-findings"), help="where failing inputs go")
    options = parser.parse_args()

    warnings.simplefilter("ignore")
    faulthandler.enable()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, give_up)
    rng = random.Random(options.seed)
    runs, refused, faults = 0, 0, set()
    with tempfile.TemporaryDirectory() as folder:
        if options.target == "model":
            model = options.model or next(Path(corefkit.__file__).parent.rglob("*.npz"))
            make, run = model_target(model, Path(folder), rng)
        else:
            make, run = reader_target(options.target, Path(folder), rng)
        deadline = time.monotonic() + options.seconds
        while time.monotonic() < deadline:
            signal.setitimer(signal.ITIMER_PROF, 0)
            path = make()
            runs += 1
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_FOR_ONE_INPUT)
            try:
                run(path)
            except corefkit.CorefkitError:
                refused += 1
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                if (fault := (type(error), frame.filename, frame.lineno)) not in faults:
                    faults.add(fault)
                    options.findings.mkdir(exist_ok=True)
                    (options.findings / f"{options.target}-{runs}-{path.name}").write_bytes(path.read_bytes())
                    traceback.print_exc()
    cpu = time.process_time()
    print(f"{options.target}: {runs:,} inputs in {cpu:.0f} CPU s, {refused:,} refused, {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
