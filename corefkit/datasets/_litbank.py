"""LitBank."""

import tarfile
import zlib
from pathlib import Path, PurePosixPath

from corefkit._atomic import atomic_output
from corefkit.datasets._download import Checkout, Files, check_choice
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.readers import read

_FOLDER = PurePosixPath("coref/conll")
# Fold 0 of the published splits, by Project Gutenberg number. The other ten books are its test split.
_TRAIN = (
    "11 24 27 32 33 36 41 45 62 73 74 76 77 78 84 95 105 110 113 120 145 155 160 171 174 209 215 217 219 233 345 "
    "367 432 434 472 502 514 521 541 543 550 599 766 805 829 876 932 969 974 1064 1206 1245 1260 1327 1342 1400 "
    "1695 2005 2084 2095 2166 2489 2641 2775 2852 2891 3268 3457 4051 4217 4276 4300 5230 5348 8867 9830 11231 "
    "12677 18581 41286"
)
_DEV = "44 60 158 208 351 768 940 2814 6053 15265"
_SPLITS = dict.fromkeys(_TRAIN.split(), "train") | dict.fromkeys(_DEV.split(), "dev")


def litbank(split: str, *, checkout: Checkout = None) -> list[Document]:
    """LitBank's ``"train"``, ``"dev"`` or ``"test"`` documents in fold 0: fiction, with singletons and no syntax.

    ``checkout`` is a copy of the repository, to be read in place of the cache.
    """
    check_choice("split", split, ("train", "dev", "test"))
    files = Files("litbank", checkout)
    unpacked = files.root / "unpacked"
    if not files.is_checkout and not unpacked.exists():
        _unpack(files.archive(), files.root / _FOLDER)
        unpacked.touch()
    books = sorted((files.root / _FOLDER).glob("*.conll"))
    chosen = [book for book in books if _SPLITS.get(book.name.partition("_")[0], "test") == split]
    if not chosen:
        raise InputError(f"has no {split} documents of LitBank in {_FOLDER}", str(files.root))
    return read(chosen, "conll")


def _unpack(archive: Path, folder: Path) -> None:
    """Copy out the CoNLL files. Only their base names are used, so nothing can land outside the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tarfile.open(archive, "r:gz") as members:
            for member in members:
                name = PurePosixPath(member.name)
                if member.isfile() and name.match(f"{_FOLDER}/*.conll") and (content := members.extractfile(member)):
                    with atomic_output(folder / name.name) as file:
                        file.write(content.read())
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"the download is damaged ({error}), and was removed: try again", str(archive)) from None
    finally:
        archive.unlink(missing_ok=True)
