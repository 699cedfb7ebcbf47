import io
import json
import pickle
import zipfile

import numpy as np
import pytest

import corefkit as ck
from corefkit import _archive
from corefkit import features as f
from corefkit._archive import describe, read_archive, write_archive
from corefkit._loading import _rebuild
from corefkit.errors import InputError, ModelFileError, TrainingError
from tests.models import DEV, KINDS, TRAIN, Descent, Sums, has_pronoun, longer, outcome, ranker, suffix, trained


@pytest.fixture
def path(tmp_path):
    trained("g1").save(tmp_path / "model.npz")
    return tmp_path / "model.npz"


def refusal(path, **arguments):
    with pytest.raises(ModelFileError) as caught:
        ck.load(path, **arguments)
    assert caught.value.file == str(path)
    return caught.value.cause


def replace_member(path, name, array, *, sign=False):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    np.save(stream := io.BytesIO(), array)
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in (members | {name: stream.getvalue()}).items():
            if not (sign and member == "checksum.npy"):
                archive.writestr(member, data)
        if sign:
            _archive._write_array(archive, "checksum.npy", _archive._checksum(archive), False)


def edit(path, place, change):
    """Change one value, and give the file a sound checksum."""
    parent = content = read_archive(path)
    *keys, last = (int(key[1:]) if key.startswith("#") else key for key in place.split("."))
    for key in keys:
        parent = parent[key]
    parent[last] = change(parent[last]) if callable(change) else change
    write_archive(path, content)


@pytest.mark.parametrize("kind", KINDS)
def test_a_loaded_model_is_the_saved_one(kind, tmp_path):
    model, first, second = trained(kind), tmp_path / "first.npz", tmp_path / "second"
    model.save(first)
    loaded = ck.load(first)
    assert outcome(loaded.predict(DEV)) == outcome(model.predict(DEV))
    assert (repr(loaded), loaded.training) == (repr(model), model.training)
    loaded.save(second)
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("name", ck.presets.__all__)
def test_each_presets_settings_can_be_saved_and_rebuilt(name):
    description = json.loads(json.dumps(describe(getattr(ck.presets, name)(seed=3))))
    assert describe(_rebuild(description, {}, [])) == description
    assert description["settings"]["seed"] == 3


def test_a_model_with_a_front_end_and_unusual_settings_round_trips(path):
    features = f.BASIC + f.distance(f.length, np.arange(3)) + f.head.among(None, "it") + f.match_rank(f.head)
    detector = ck.FrontEnd(width=16, epochs=6)
    model = ck.MentionRanker(features, ck.Linear(), ck.learners.Adam(0.1), detector=detector, epochs=2).fit(TRAIN)
    model.save(path)
    texts = ["Anna sold her boat. She missed it.", ""]
    assert outcome(ck.load(path).predict(texts)) == outcome(model.predict(texts))


def test_numpy_opens_the_file_without_pickle(path):
    with np.load(path, allow_pickle=False) as file:
        assert all(file[name].dtype.kind in "biuf" for name in file)
        assert json.loads(file["manifest"].tobytes())["model"]["class"] == "MentionRanker"


def test_a_users_parts_are_passed_to_load(path):
    model = ck.IncrementalResolver(f.BASIC + f.same(suffix) + longer + has_pronoun, Sums(0.5), Descent(0.2), epochs=2)
    model.fit(TRAIN).save(path)
    features = [suffix, longer, has_pronoun]
    assert "custom=[suffix, longer, has_pronoun]" in refusal(path)
    assert "custom=[Sums]" in refusal(path, custom=features)
    revised = f.mention(len, name="suffix", version=2)
    assert "version 1 of the feature 'suffix', not version 2" in refusal(path, custom=[*features, revised])
    loaded = ck.load(path, custom=[*features, Sums, Descent])
    assert (loaded.scorer.scale, loaded.learner.rate) == (0.5, 0.2)
    assert outcome(loaded.predict(DEV)) == outcome(model.predict(DEV))


def test_a_file_cut_short_anywhere_is_refused(path):
    data = path.read_bytes()
    for length in (2, 100, len(data) // 2, len(data) - 30, len(data) - 1):
        path.write_bytes(data[:length])
        assert "damaged or cut short" in refusal(path)


def test_a_flipped_bit_is_refused(path):
    data = bytearray(path.read_bytes())
    with zipfile.ZipFile(path) as archive:
        largest = max(archive.infolist(), key=lambda member: member.compress_size)
    data[largest.header_offset + largest.compress_size // 2] ^= 1
    path.write_bytes(data)
    assert "damaged" in refusal(path)


def test_a_replaced_array_is_refused(path):
    replace_member(path, "0.npy", np.zeros(3, np.int32))
    assert "has been altered" in refusal(path)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_nothing_is_ever_unpickled(path, tmp_path):
    trap = Trap(tmp_path / "sprung")
    replace_member(path, "0.npy", np.array([trap]), sign=True)
    assert "not a whole numeric array" in refusal(path)
    path.write_bytes(pickle.dumps(trap))
    assert "not a corefkit model file" in refusal(path)
    assert not trap.path.exists()


def test_other_files_are_refused(tmp_path):
    np.savez(tmp_path / "arrays.npz", x=np.zeros(3))
    assert "no manifest" in refusal(tmp_path / "arrays.npz")
    assert "cannot be opened" in refusal(tmp_path / "absent.npz")
    assert "cannot be opened" in refusal(tmp_path)


def test_the_unpacked_size_is_limited(path, monkeypatch):
    monkeypatch.setattr(_archive, "MAX_MODEL_BYTES", 1_000_000)
    ck.load(path)
    replace_member(path, "0.npy", np.zeros(1_000_000, np.uint8), sign=True)
    assert "the limit is 1,000,000" in refusal(path)


@pytest.mark.parametrize(
    ("place", "change", "message"),
    [
        ("format_version", 99, "from a newer corefkit"),
        ("model.settings.scorer.version", 99, "version 99 of G1"),
        ("model.settings.scorer.class", "os.system", "needs os.system, which this version of corefkit lacks"),
        ("model.settings.scorer.settings.pair_units", 10**9, "units"),
        ("model.settings.scorer.settings.mention_units", 10, "have the shape"),
        ("model.settings.candidates", 1, "the candidates of MentionRanker cannot be this int"),
        ("model.settings.features.features.#0.fallback", None, "the fallback of Backoff"),
        ("state.scorer.mention", lambda weights: weights * np.nan, "not a finite number"),
        ("state.scorer.pair_owners", lambda owners: owners + 10**6, "out of bounds"),
        ("state.scorer.pair_owners", lambda owners: owners * 0, "not distinct"),
        ("state.vocabulary.mention_ids.0", lambda ids: ids + 10**6, "id is out of range"),
        ("state.vocabulary.pairs.0.ids", lambda ids: ids * 0, "used twice"),
        ("state.vocabulary.pairs.0.values", lambda values: values + 10**6, "out of range"),
        ("state.vocabulary.groups", [[0]], "in one group"),
        ("state.calibration.temperature", 0, "calibration"),
        ("state.singletons", np.zeros((1, 1), np.float32), "singletons"),
    ],
)
def test_content_is_validated_behind_the_checksum(path, place, change, message):
    edit(path, place, change)
    assert message in refusal(path)


def test_a_failed_save_leaves_the_old_file(path, monkeypatch):
    before = path.read_bytes()
    with pytest.raises(TrainingError):
        ranker(ck.Linear()).save(path)
    with pytest.raises(InputError, match="cannot be written"):
        trained("g2").save(path / "inside")
    monkeypatch.setattr(_archive, "_checksum", lambda archive: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        trained("g2").save(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]
