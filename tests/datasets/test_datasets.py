import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from corefkit import datasets
from corefkit.errors import CorefkitWarning, InputError, SettingsError
from tests.readers.story import CLUSTERS, sample

GUM = "/amir-zeldes/gum/72ce5ac14/"
LITBANK = "/dbamman/litbank/tar.gz/3e50db0"
GAP = "/google-research-datasets/gap-coreference/83135f2/gap-validation.tsv"


def repository_files():
    files = {
        GUM + "splits.md": "## dev\n\n  * GUM_news_a\n  * GUM_whow_b\n  * GUM_reddit_c\n\n## test2\n\n  * GUM_x_y\n",
        GAP: sample("gap.tsv"),
    }
    for name in ("GUM_news_a", "GUM_whow_b"):
        for layer in ("coref/ontogum/conllu", "dep"):
            files[f"{GUM}{layer}/{name}.conllu"] = sample("corefud.conllu").replace("story", name)
        files[f"{GUM}const/{name}.ptb"] = sample("trees.mrg")
    archive, book = io.BytesIO(), sample("litbank.conll").encode()
    with tarfile.open(fileobj=archive, mode="w:gz") as members:
        for name in ("top/coref/conll/60_a.conll", "../../coref/conll/541_b.conll", "top/other/60_c.conll"):
            member = tarfile.TarInfo(name)
            member.size = len(book)
            members.addfile(member, io.BytesIO(book))
    return {path: text.encode() for path, text in files.items()} | {LITBANK: archive.getvalue()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path)
        if body is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if self.path == self.server.cut_off else body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cut_off = repository_files(), [], None
        monkeypatch.setenv("COREFKIT_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_ontogum_joins_trees_shows_its_licence_and_downloads_once(server, capsys):
    documents = datasets.ontogum("dev")
    assert [document.id for document in documents] == ["GUM_news_a", "GUM_whow_b"]
    assert (documents[0].clusters, documents[0].layers) == (CLUSTERS, {"coreference", "tags", "text", "trees"})
    assert capsys.readouterr().err.count("non-commercial") == 1
    server.requests.clear()
    assert datasets.ontogum("dev") == documents
    assert not server.requests


def test_gum_with_dependencies_for_commercial_use():
    [document] = datasets.gum("dev", syntax="dependencies", commercial_use=True)
    assert (document.id, document.layers) == ("GUM_news_a", {"coreference", "tags", "text", "dependencies"})


@pytest.mark.parametrize(
    ("load", "address", "count"),
    [
        (lambda: datasets.ontogum("dev"), GUM + "const/GUM_whow_b.ptb", 2),
        (lambda: datasets.litbank("dev"), LITBANK, 1),
        (lambda: datasets.gap("validation"), GAP, 1),
    ],
)
def test_a_cut_off_download_is_not_kept(load, address, count, server):
    server.cut_off = address
    with pytest.raises(InputError, match="cut off"):
        load()
    server.cut_off, server.requests = None, []
    assert len(load()) == count
    assert server.requests == [address]


def test_a_damaged_archive_is_fetched_again_and_stays_inside_the_cache(server, tmp_path):
    server.files[LITBANK] = server.files[LITBANK][:100]
    with pytest.raises(InputError, match="damaged"):
        datasets.litbank("train")
    server.files = repository_files()
    assert len(datasets.litbank("train")) == 1
    assert {path.parent for path in tmp_path.rglob("*.conll")} == {tmp_path / "cache/litbank-3e50db0/coref/conll"}


def test_errors(server, tmp_path):
    with pytest.raises(InputError, match="404"):
        datasets.gap("test")
    with pytest.raises(SettingsError, match="development, validation, test"):
        datasets.gap("dev")
    with pytest.raises(InputError, match="not a checkout"):
        datasets.ontogum("dev", checkout=tmp_path)
    assert len(server.requests) == 1


def test_a_checkout_of_gum_needs_no_download(data, server):
    with pytest.warns(CorefkitWarning, match="lacks 25 of the 30"):
        documents = datasets.ontogum("dev", checkout=data / "gum-upstream")
    assert [len(document.parse_bits) for document in documents] == [746, 944, 1114, 1071, 1021]
    assert not server.requests
