"""Where the corpora come from, on what terms, and how their files reach the cache."""

import os
import sys
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from corefkit._atomic import atomic_output
from corefkit.errors import InputError, SettingsError

Checkout = str | os.PathLike[str] | None

_TIMEOUT_SECONDS = 60
_MAX_DOWNLOAD_BYTES = 2**30


class _Repository(NamedTuple):
    name: str
    commit: str
    licence: str


_GUM = _Repository(
    "amir-zeldes/gum",
    "72ce5ac14",
    "GUM (Zeldes 2017) and OntoGUM (Zhu, Pradhan and Zeldes 2021). The annotations are CC BY 4.0. The texts of the "
    "genres essay, fiction, letter, podcast and whow are for non-commercial use only; the others are CC BY, CC BY-SA "
    "or in the public domain. The repository's LICENSE.txt has the details and names the annotators.",
)
_REPOSITORIES = {
    "gum": _GUM,
    "ontogum": _GUM,
    "litbank": _Repository("dbamman/litbank", "3e50db0", "LitBank (Bamman, Lewke and Mansoor 2020) is CC BY 4.0."),
    "gap": _Repository(
        "google-research-datasets/gap-coreference", "83135f2", "GAP (Webster et al. 2018) is under Apache-2.0."
    ),
}


def licence(corpus: str) -> str:
    """The credit, terms and source of ``"ontogum"``, ``"gum"``, ``"litbank"`` or ``"gap"``."""
    check_choice("corpus", corpus, _REPOSITORIES)
    repository = _REPOSITORIES[corpus]
    return f"{repository.licence} Source: github.com/{repository.name} at {repository.commit}."


def check_choice(setting: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise SettingsError(f"{setting} must be one of {', '.join(choices)}, not {value!r}")


class Files:
    """A corpus's files, in the caller's checkout or else in the cache, which is filled as they are asked for."""

    def __init__(self, corpus: str, checkout: Checkout) -> None:
        self._corpus = corpus
        self._repository = _REPOSITORIES[corpus]
        self._announced = False
        self.is_checkout = checkout is not None
        self.root = _cache() / f"{corpus}-{self._repository.commit}" if checkout is None else Path(checkout)

    def get(self, name: str) -> Path:
        """One file, by its path in the repository."""
        path = self.root / name
        if self.is_checkout and not path.is_file():
            raise InputError(f"is not a checkout of {self._repository.name}: it lacks {name}", str(self.root))
        return self._fetch("https://raw.githubusercontent.com", f"{self._repository.commit}/{name}", path)

    def archive(self) -> Path:
        """The whole repository, as a gzipped tar file."""
        return self._fetch("https://codeload.github.com", f"tar.gz/{self._repository.commit}", self.root / "all.tar.gz")

    def _fetch(self, host: str, address: str, path: Path) -> Path:
        if not path.is_file():
            if not self._announced:
                print(f"Fetching into {self.root}\n{licence(self._corpus)}", file=sys.stderr)
                self._announced = True
            path.parent.mkdir(parents=True, exist_ok=True)
            host = os.environ.get("COREFKIT_MIRROR", host).rstrip("/")
            _download(f"{host}/{self._repository.name}/{address}", path)
        return path


def _cache() -> Path:
    if folder := os.environ.get("COREFKIT_CACHE"):
        return Path(folder)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "corefkit"


def _download(url: str, path: Path) -> None:
    """Only a complete download is kept."""
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response, atomic_output(path) as file:
            promised = response.headers.get("Content-Length")
            if promised is None and response.headers.get("Transfer-Encoding") != "chunked":
                raise OSError("the server does not say where the file ends")
            received = 0
            while block := response.read(1 << 16):
                received += file.write(block)
                if received > _MAX_DOWNLOAD_BYTES:
                    raise OSError(f"it is larger than {_MAX_DOWNLOAD_BYTES:,} bytes")
            if promised is not None and received != int(promised):
                raise OSError(f"it was cut off after {received:,} of {int(promised):,} bytes")
    except (OSError, HTTPException, ValueError) as error:
        advice = "Try again, which keeps the files that did arrive, or pass checkout= with a copy of the repository"
        raise InputError(f"could not be downloaded: {error}. {advice}", url) from None
