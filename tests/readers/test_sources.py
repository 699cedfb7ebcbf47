import io
import shutil
from pathlib import Path

import nltk
import pytest

from corefkit.errors import CorefkitWarning, InputError, SettingsError
from corefkit.readers import ConllCorpusReader, TreeCorpusReader, find_files, read, stream
from tests.readers.story import SAMPLES, WORDS, sample


def names(*arguments, **options):
    return [Path(path).name for path in find_files(*arguments, **options)]


@pytest.fixture
def ontonotes(file, tmp_path):
    for name in ("a.v4_gold_conll", "a.v4_auto_conll", "a.v4_gold_skel", "b.v4_auto_conll"):
        file(sample("ontonotes.v4_gold_conll"), f"nw/wsj/00/{name}")
    for name in ("notes.txt", "run.sh", ".hidden.conll", "config.json"):
        file('{"x": 1}', name)
    return tmp_path


@pytest.mark.filterwarnings("ignore:files passed over")
def test_ontonotes_tree_gives_each_document_once(ontonotes):
    assert names(ontonotes) == names(f"{ontonotes}/**/*_conll") == ["a.v4_gold_conll", "b.v4_auto_conll"]
    assert names(ontonotes, prefer="auto") == ["a.v4_auto_conll", "b.v4_auto_conll"]


def test_directory_of_texts_and_of_brat(file, tmp_path):
    for name in ("b.txt", "a.txt", "README.txt"):
        file("Hello.", name)
    assert names(tmp_path) == ["a.txt", "b.txt"]
    file("", "a.ann")
    with pytest.warns(CorefkitWarning, match=r"passed over.*: 1, first at .*b\.txt"):
        assert names(tmp_path) == names(f"{tmp_path}/a.*") == ["a.ann"]


def test_files_passed_over_get_one_warning(file, tmp_path, recwarn):
    for name in ("a.txt", "README.md", "LICENSE", "annotation.conf", ".hidden"):
        file("Hello.", name)
    file("", "a.ann")
    assert names(tmp_path) == ["a.ann"] and names(tmp_path, format="text") == ["a.txt"]
    file("Hello.", "b.txt")
    assert names([tmp_path, tmp_path / "b.txt"]) == ["a.ann", "b.txt"]
    assert not recwarn
    file("Hello.", "c.md")
    read(tmp_path)
    (warning,) = recwarn
    assert str(warning.message).endswith(f": 2, first at {tmp_path / 'b.txt'}")


def test_missing_input_and_unknown_format_fail_before_reading(tmp_path):
    for source, cause in (("none", "no such file"), ("*.x", "matches no files"), ("", "holds no")):
        with pytest.raises(InputError, match=cause):
            stream(tmp_path / source)
    with pytest.raises(SettingsError, match="choose from conll"):
        stream(SAMPLES, "xml")


def test_standard_input_is_read_lazily(monkeypatch):
    pipe = io.BytesIO(b'{"text": "Hello."}\n' * 50_000)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(pipe))
    assert next(stream("-")).id == "stdin-1"
    assert pipe.tell() < 100_000


def test_line_end_split_between_blocks_counts_once(file):
    first = '{"text": "' + "a" * (2**16 - 13) + '"}\r\n'
    assert [document.line for document in read(file(first + '{"text": "b"}'))] == [1, 2]


def test_nltk_readers(ontonotes, monkeypatch):
    shutil.copy(SAMPLES / "trees.mrg", ontonotes)
    monkeypatch.setattr(nltk.data, "path", [*nltk.data.path, str(ontonotes)])
    conll, trees = ConllCorpusReader(ontonotes), TreeCorpusReader(ontonotes)
    assert conll.fileids() == ["nw/wsj/00/a.v4_gold_conll", "nw/wsj/00/b.v4_auto_conll"]
    assert conll.words(conll.fileids()[0]) == trees.words() == list(WORDS)
    assert conll.sents()[1] == ["It", "purred", "."]
    assert conll.tagged_sents()[1][0] == trees.tagged_words()[6] == ("It", "PRP")
    expected = nltk.Tree.fromstring("(TOP (S (NP (PRP It)) (VP (VBD purred)) (. .)))")
    assert conll.parsed_sents()[1] == trees.parsed_sents()[1] == expected
    assert len(conll.documents()) == 2
