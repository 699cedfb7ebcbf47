import gzip

import pytest

from corefkit.errors import CorefkitWarning, InputError
from corefkit.readers import read
from tests.readers.story import sample

ONTONOTES = "ontonotes.v4_gold_conll"


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "cause"),
    [
        ("scoring.key", "\t1)", "\t-", 4, "never closes"),
        ("scoring.key", "(1|(0)", "(0)", 6, "never opened"),
        ("scoring.key", "old\t-", "old", 5, "cut short"),
        ("scoring.key", "old\t-", "old\tx", 5, "not coreference"),
        (ONTONOTES, "(VP*  feed", "*  feed", 7, "broken tree"),
        (ONTONOTES, "(VP*)", "(VP*", 11, "broken tree"),
        (ONTONOTES, "(V*)  -", "(V*)", 3, "cut short"),
        (ONTONOTES, "(PERSON)", "(PERSON*", 2, "never closes"),
        ("corefud.conllu", "Entity=e2)|", "", 7, "never closes"),
        ("corefud.conllu", "animal-3", "animal-4", 7, "head cannot be"),
        ("corefud.conllu", "\t2\tobj", "\t4\tobj", 9, "cycle"),
        ("corefud.conllu", "\t2\tobj", "\t9\tobj", 9, "broken tree"),
        ("corefud.conllu", "\tamod\t_\t_", "", 8, "cut short"),
        ("characters.jsonl", "24]", "99]", 1, "outside"),
        ("characters.jsonl", "24]", "2.5]", 1, "whole numbers"),
        ("characters.jsonl", "]]]}", "", 1, "not valid JSON"),
        ("e2e.jsonl", "[6, 6]", "[6, 9]", 1, "outside"),
        ("wl.jsonl", "[6, 7]", "[6, 6]", 1, "empty"),
        ("preco.jsonl", "[2, 0, 1]", "[1, 0, 1]", 1, "outside"),
        ("brat.ann", "22 24", "22 99", 4, "outside"),
        ("brat.ann", "22 24", "21 23", 4, "not 'It'"),
        ("brat.ann", "Arg2:T1", "Arg2:T9", 5, "T9"),
        ("gap.tsv", "\t17\t", "\t18\t", 2, "offset"),
        ("trees.mrg", "(. .)) )", "(. .))", 1, "never closes"),
        ("webanno-relations.tsv", "2-1[0_1]", "2-2[0_1]", 9, "does not have"),
        ("webanno-chains.tsv", "fed\t_\t_", "fed", 7, "cut short"),
    ],
)
def test_error_names_the_file_the_line_and_the_cause(name, old, new, line, cause, file):
    file(sample("brat.txt"), "brat.txt")
    path = file(sample(name).replace(old, new), name)
    with pytest.raises(InputError, match=cause) as caught:
        read(path)
    assert (caught.value.file, caught.value.line) == (str(path), line)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ab\0cd", "binary"),
        (b"%PDF-1.4 text", "binary"),
        (gzip.compress(b"Some text. " * 50)[:-9], "cut short"),
        ("#begin document x\nx 0 0 [WORD] -\n#end document\n", "skeleton"),
        ("(S " * 2000 + "(NN x)" + ")" * 2000, "deeper than the limit"),
        (sample(ONTONOTES).replace("(VP*)", "(VP" * 1000 + "*" + ")" * 1000), "deeper than the limit"),
        ('{"text": ' + "[" * 100_000, "nested too deeply"),
        (sample(ONTONOTES).partition("\n")[2], "expected '#begin document'"),
    ],
    ids=range(8),
)
def test_refusals(content, cause, file):
    with pytest.raises(InputError, match=cause):
        read(file(content))


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("_source.MAX_LINE_CHARACTERS", sample("e2e.jsonl")),
        ("_source.MAX_DOCUMENT_CHARACTERS", "Some raw text."),
        ("_conll.MAX_DOCUMENT_TOKENS", sample("scoring.key")),
    ],
    ids=range(3),
)
def test_input_past_a_limit_is_refused(limit, content, file, monkeypatch):
    monkeypatch.setattr(f"corefkit.readers.{limit}", 5)
    with pytest.raises(InputError, match="limit of 5"):
        read(file(content))


def test_missing_last_end_marker_warns(file):
    with pytest.warns(CorefkitWarning, match="without '#end document': 1"):
        assert len(read(file(sample("scoring.key").replace("#end document", "")))[0]) == 9


@pytest.mark.parametrize(
    ("name", "old"), [("scoring.key", "(1|"), ("corefud.conllu", "(e2-animal-3"), ("e2e.jsonl", "}")]
)
def test_on_error_skips_a_bad_record_and_goes_on(name, old, file):
    good, errors = sample(name), []
    paths = [file(b"\0", "binary"), file(good + good.replace(old, "") + good)]
    assert len(read(paths, on_error=errors.append)) == 2
    assert [error.file for error in errors] == list(map(str, paths))
    assert good.count("\n") < errors[1].line <= 2 * good.count("\n")
