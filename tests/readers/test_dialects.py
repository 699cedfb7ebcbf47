import gzip
import json

import pytest

from corefkit.errors import CorefkitWarning, InputError
from corefkit.readers import read
from tests.readers.story import CLUSTERS, SAMPLES, WORDS, sample

FORMATS = {
    "ontonotes.v4_gold_conll": "conll",
    "scoring.key": "conll",
    "winobias.conll": "conll",
    "litbank.conll": "conll",
    "gum.conll": "conll",
    "corefud.conllu": "conllu",
    "characters.jsonl": "jsonl",
    "e2e.jsonl": "e2e-jsonl",
    "fastcoref-tokens.jsonl": "e2e-jsonl",
    "wl.jsonl": "wl-jsonl",
    "preco.jsonl": "preco",
    "brat.ann": "brat",
    "litbank-brat.ann": "brat",
    "webanno-chains.tsv": "webanno",
    "webanno-relations.tsv": "webanno",
    "gap.tsv": "gap",
    "trees.mrg": "trees",
}
UNTIDY = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no final newline": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n \n" + text.replace("\n\n", "\n\n\n") + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "trimmed": lambda text: text.replace("\t\n", "\n"),
    "comments": lambda text: "# a note\n" + text.replace("\n", "\n# one (1) more\n", 2),
    "gzip": lambda text: gzip.compress(text[:30].encode()) + gzip.compress(text[30:].encode()),
}


@pytest.mark.parametrize("change", UNTIDY)
@pytest.mark.parametrize("name", FORMATS)
def test_dialect_is_recognised_by_content_however_it_was_saved(name, change, file):
    file(sample("brat.txt"), "é story.txt")
    [document] = read(file(UNTIDY[change](sample(name)), "é story.dat"))
    assert document.format == FORMATS[name]
    assert document.words == WORDS
    assert document.sentence_starts == ((0,) if name.startswith("fastcoref") else (0, 6))
    assert document.clusters == {"gap.tsv": CLUSTERS[:1], "trees.mrg": None}.get(name, CLUSTERS)


def test_ontonotes_layers_and_trees_agree_with_the_treebank():
    [document], [trees] = read(SAMPLES / "ontonotes.v4_gold_conll"), read(SAMPLES / "trees.mrg")
    assert (document.id, document.part) == ("nw/story", 1)
    assert document.metadata == {"header": "(nw/story); part 001", "genre": "nw"}
    assert document.named_entities == ((0, 1, "PERSON"),)
    assert document.speakers == ("Kim",) * 9
    assert document.parse_bits[:3] == ("(TOP(S(NP*)", "(VP*", "(NP*")
    assert (trees.parse_bits, trees.tags) == (document.parse_bits, document.tags)


def test_columns_of_fillers_are_no_layers():
    assert read(SAMPLES / "litbank.conll")[0].layers == {"coreference"}
    assert read(SAMPLES / "winobias.conll")[0].layers == {"coreference", "speakers"}


def test_brackets_are_read_as_the_reference_scorer_reads_them(file):
    rows = zip(["#", "(9)", ":)", "friend(s)"], ["(7|(2)", "7)|(7", "7)", "(2)(2)"], strict=True)
    path = file("#begin document x\n" + "".join(f"{word}\t{field}\n" for word, field in rows) + "#end document\n")
    with pytest.warns(CorefkitWarning, match="repeated or in two entities: 1, first at .*input:1"):
        [document] = read(path)
    assert document.words == ("#", "(9)", ":)", "friend(s)")
    assert document.clusters == (((0, 1), (3, 4), (3, 4)), ((0, 3), (1, 2)))


def conllu(*rows):
    lines = [f"{id}\t{form}\t_\tNOUN\tx\tNumber=Plur\t_\t_\t_\t{misc}" for id, form, misc in map(str.split, rows)]
    return "# global.Entity = eid-etype-head-other\n" + "\n".join(lines) + "\n"


def test_conllu_text_heads_and_types():
    [document] = read(SAMPLES / "corefud.conllu")
    assert document.text == "Anna fed her old cat. It purred."
    assert document.parents == (1, -1, 4, 4, 1, 1, 7, -1, 7)
    assert (document.mention_heads[2, 5], document.entity_types[2, 5]) == (4, "animal")


def test_conllu_empty_nodes_multiword_tokens_and_discontinuous_mentions(file):
    text = conllu(
        "1-2 ab Entity=(e9)",
        "1 a Entity=(e1[1/2]-x-3)",
        "2 b _",
        "2.1 z Entity=(e2-x-1)(e1[2/2]-x-3",
        "3 c Entity=e1[2/2])",
    )
    with pytest.warns(CorefkitWarning) as caught:
        [document] = read(file(text + "\n" + conllu("1 d _")))
    assert [str(warning.message).split()[0] for warning in caught] == ["zero", "discontinuous"]
    assert (document.clusters, document.mention_heads) == ((((0, 3),),), {(0, 3): 2})
    assert (document.text, document.char_starts, document.tags) == ("ab c\n\nd", (0, 1, 3, 6), ("NNS",) * 4)


def test_a_mention_inside_a_token_splits_it(file):
    with pytest.warns(CorefkitWarning, match="inside a token, which was split: 1"):
        [document] = read(file('{"text": "Superman flew. He did.", "clusters": [[[5, 8], [14, 17]]]}'))
    assert document.words[:2] == ("Super", "man")
    assert ([document.phrase(span) for span in document.clusters[0]], document.sentence_starts) == (
        ["man", "He"],
        (0, 4),
    )


def test_two_possible_readings_are_refused_until_the_format_is_named(file):
    path = file(json.dumps({"text": "I said I", "tokens": ["I", "said", "I"], "clusters": [[[0, 1]]]}))
    with pytest.raises(InputError, match="--from jsonl or --from e2e-jsonl"):
        read(path)
    assert (read(path, "jsonl")[0].clusters, read(path, "e2e-jsonl")[0].clusters) == ((((0, 1),),), (((0, 2),),))


def test_json_laid_out_over_lines(file):
    assert [each.id for each in read(file(json.dumps([{"id": 1, "text": "a"}, {"text": "b"}], indent=1)))] == [
        "1",
        "input-6",
    ]


def test_brat_links_are_named_by_the_caller_when_unknown(file):
    file("Anna met\r\nher.", "a.txt")
    path = file("T1\tPER 0 4\tAnna\nT2\tPER 9 12\ther\nR1\tgleich Arg1:T1 Arg2:T2\n", "a.ann")
    with pytest.raises(InputError, match=r"a\.ann:3: .*gleich.*--link"):
        read(path)
    [document] = read(path, links=["gleich"])
    assert [document.phrase(span) for span in document.clusters[0]] == ["Anna", "her"]


def test_webanno_offsets_are_utf16_units(file):
    head = sample("webanno-chains.tsv").partition("#Text")[0]
    rows = "#Text=😀 😀Al\n1-1\t0-2\t😀\t_\t_\n1-2\t3-7\t😀Al\t_\t_\n1-2.1\t5-7\tAl\t*[1]\t*->1-1\n\n"
    with pytest.warns(CorefkitWarning, match="inside a token"):
        [document] = read(file(head + rows + "#Text=He\n2-1\t8-10\tHe\t*[1]\t*->1-2\n"))
    assert (document.text, [document.phrase(span) for span in document.clusters[0]]) == ("😀 😀Al\nHe", ["Al", "He"])


def test_gap_labels():
    gap = {"pronoun": [9, 12], "a": [0, 4], "a_coref": True, "b": [17, 20], "b_coref": False}
    assert read(SAMPLES / "gap.tsv")[0].metadata["gap"] == gap


@pytest.mark.parametrize(
    "text",
    ["", "Hi", "One\r\n\r\ntwo\u00a0 e\u0301 😀", "(A (very) long) day", "# Title\nText", "{braces} first", "[1] Note"],
)
def test_raw_text_is_kept_exactly(text, file):
    [document] = read(file(text))
    assert (document.format, document.text) == ("text", text)


def test_windows_1252_is_read_with_a_warning(file):
    with pytest.warns(CorefkitWarning, match="Windows-1252: 3, first at .*input:2"):
        assert read(file("Hi\n“Zoë”".encode("cp1252")))[0].text == "Hi\n“Zoë”"


def test_litbank_brat_equals_its_conll(data):
    documents = read(data / "litbank" / "brat")
    assert len(documents) == 3
    for document in documents:
        [twin] = read(str(data / "litbank" / "*" / f"{document.id}.conll"))
        assert (document.words, set(document.clusters)) == (twin.words, set(twin.clusters))


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_gap_as_a_spreadsheet_saves_it(separator, file):
    rows = [separator.join(f'"{cell}"' for cell in row.split("\t")[::-1]) for row in sample("gap.tsv").splitlines()]
    assert read(file("\n".join(["A title", *rows]))) == read(SAMPLES / "gap.tsv")


@pytest.mark.parametrize(
    ("tokens", "words"),
    [(["Hi", "there."], ("Hi", "there.")), (["other"], ("Hi", "there", ".")), ([], ("Hi", "there", "."))],
)
def test_a_record_with_text_and_tokens_keeps_its_text(tokens, words, file):
    [document] = read(file(json.dumps({"text": "Hi  there.", "tokens": tokens})))
    assert (document.text, document.words) == ("Hi  there.", words)


def test_json_comments_and_whole_floats(file):
    assert read(file("// note\n" + sample("e2e.jsonl").replace("6]", "6.0]"), "a.jsonl"))[0].clusters == CLUSTERS
