import gzip
import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from corefkit._cli import cli
from corefkit.document import Document
from corefkit.errors import CorefkitWarning, InputError
from corefkit.readers import OUTPUT_FORMATS, read, write
from corefkit.readers._conll_brackets import count_crossing
from tests.readers.story import CORPUS, SAMPLES, entities, sample

pytestmark = pytest.mark.filterwarnings("ignore:spans that are repeated", "ignore:mentions that fall inside")


def phrases(document):
    """Entities by the letters before and in each mention, which no tokenisation changes."""
    letters = [0]
    for word in document.words:
        letters.append(letters[-1] + len("".join(word.split())))
    return sorted(sorted((letters[start], letters[end]) for start, end in each) for each in document.clusters or ())


def assert_round_trip(documents, format, folder):
    write(documents, folder / "out", format)
    copies = read(folder / "out")
    # brat's files come back in the order of their names, and without tokens.
    measure, order = (phrases, sorted) if format == "brat" else (lambda each: (each.words, phrases(each)), list)
    assert order(map(measure, copies)) == order(map(measure, documents))


def udapi_entities(path):
    udapi = pytest.importorskip("udapi")
    document = udapi.Document(str(path))
    tokens = {node: token for token, node in enumerate(document.nodes)}

    return sorted(
        sorted((tokens[mention.words[0]], tokens[mention.words[-1]] + 1) for mention in entity.mentions)
        for entity in document.coref_entities
    )


@st.composite
def documents(draw):
    word = st.sampled_from(["a", "Zoë", "#", "*", "(9)", ":)", "(", "-", "_", "1", "😀", "|", "friend(s)", "."])
    sentences = draw(st.lists(st.lists(word, min_size=1, max_size=5), min_size=1, max_size=3))
    bounds = st.lists(st.integers(0, sum(map(len, sentences))), min_size=2, max_size=2, unique=True)
    entity = st.lists(bounds.map(sorted).map(tuple), min_size=1, max_size=3, unique=True)
    clusters = draw(st.lists(entity.filter(lambda spans: not count_crossing([spans])), max_size=4))
    return Document.from_sentences(sentences, draw(st.sampled_from(["d", "../a b", "#é"])), clusters=clusters)


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
@given(document=documents())
def test_generated_documents_survive(format, document, tmp_path_factory):
    assert_round_trip([document], format, tmp_path_factory.mktemp("trip"))


@given(document=documents())
def test_udapi_reads_the_same_clusters(document, tmp_path_factory):
    path = tmp_path_factory.mktemp("udapi") / "out.conllu"
    write(document.replace(parents=[-1] * len(document)), path)
    assert udapi_entities(path) == entities(document)


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_every_dialect_goes_to_every_format(format, tmp_path):
    everything = read(sorted(SAMPLES.iterdir()))
    assert_round_trip([*everything, Document("empty", ())], format, tmp_path)


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
@pytest.mark.parametrize("name", ["dev.conll", "dev.conllu"])
def test_ontogum_dev_survives(name, format, data, tmp_path):
    assert_round_trip(read(data / "ontogum" / name), format, tmp_path)


@pytest.mark.parametrize("name", ["ontonotes.v4_gold_conll", "litbank.conll", "winobias.conll", "scoring.key"])
def test_predictions_keep_every_other_column(name, tmp_path):
    def columns(text):
        rows = [line for line in text.split("\n") if line and line[0] != "#"]
        return [(row.split("\t") if "\t" in row else row.split())[:-1] for row in rows]

    [document] = read(SAMPLES / name)
    predicted = document.replace(clusters=[[(0, 1), (6, 8)]], tags=document.tags or ["NN"] * 9)
    assert write(predicted, tmp_path / "out") == {}
    written = (tmp_path / "out").read_text()
    assert (columns(written), written.split("\n")[0]) == (columns(sample(name)), sample(name).split("\n")[0])
    assert read(tmp_path / "out")[0].clusters == predicted.clusters


def test_changed_documents_are_not_written_from_their_old_rows(tmp_path):
    for name in ("ontonotes.v4_gold_conll", "corefud.conllu"):
        write(read(SAMPLES / name)[0].replace(words=["x"] * 9), tmp_path / "out")
        assert read(tmp_path / "out")[0].words == ("x",) * 9


def test_layers_survive_conll_and_conllu(tmp_path):
    for document in [*read(CORPUS / "dev.conll"), *read(SAMPLES / "corefud.conllu")]:
        write(document.replace(original=None), tmp_path / "out")
        assert read(tmp_path / "out") == [document]


def test_other_json_fields_pass_through_gzip(file, tmp_path):
    write(read(file('{"id": 7, "text": "Hi \\ud83d.", "meta": {"a": [1]}, "sentences": 1}')), tmp_path / "o.jsonl.gz")
    written = json.loads(gzip.decompress((tmp_path / "o.jsonl.gz").read_bytes()))
    assert written == {"id": 7, "text": "Hi \ud83d.", "meta": {"a": [1]}, "sentences": 1}


def test_crossing_mentions_warn(tmp_path):
    with pytest.warns(CorefkitWarning, match="cross another of their entity.*: 1"):
        write(Document("d", tuple("abcd"), clusters=[[(0, 3), (1, 4)]]), tmp_path / "out.conll")


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_a_failed_write_leaves_the_earlier_output(format, tmp_path):
    def failing():
        yield Document("d", ("new",))
        raise InputError("broken")

    def snapshot():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    write(Document("d", ("old",)), tmp_path / "out", format)
    before = snapshot()
    with pytest.raises(InputError):
        write(failing(), tmp_path / "out", format)
    assert snapshot() == before


def test_convert_says_what_it_dropped(tmp_path):
    result = CliRunner().invoke(cli, ["convert", str(CORPUS / "dev.conll"), "-o", str(tmp_path / "dev.conllu")])
    assert result.stderr == "dropped named entities from 4 documents\ndropped trees from 4 documents\n"
    assert list(map(entities, read(tmp_path / "dev.conllu"))) == list(map(entities, read(CORPUS / "dev.conll")))


def test_convert_through_pipes_and_with_an_unknown_extension(tmp_path):
    result = CliRunner().invoke(cli, ["convert", "-", "--to", "jsonl"], input=sample("e2e.jsonl"))
    assert json.loads(result.stdout)["clusters"] == [[[0, 4], [9, 12]], [[9, 20], [23, 25]]]
    result = CliRunner().invoke(cli, ["convert", str(CORPUS), "-o", str(tmp_path / "out.xml")])
    assert (result.exit_code, "--to" in result.stderr) == (2, True)
