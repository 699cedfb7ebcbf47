"""The model file: one ``.npz`` of numeric arrays and a JSON manifest, with a checksum over all of them."""

import hashlib
import io
import json
import math
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit._atomic import atomic_output
from corefkit._component import Component
from corefkit._limits import MAX_MODEL_BYTES
from corefkit.errors import ModelFileError, SettingsError

FORMAT_VERSION = 1
BUNDLED_MODEL = Path(__file__).with_name("english.npz")

_MANIFEST, _CHECKSUM = "manifest.npy", "checksum.npy"
_ARRAY = "__array__"
_COMPRESS_BELOW = 48 * 2**20  # larger weights shrink little, and would take seconds to unpack


def describe(value: Any) -> Any:
    """A component, or one of its settings, as JSON."""
    if isinstance(value, Component):
        return {
            "class": type(value).__name__,
            "custom": type(value).__module__.partition(".")[0] != "corefkit",
            "version": value.version,
            "settings": {name: describe(setting) for name, setting in value.settings().items()},
        }
    if hasattr(value, "_describe"):
        return value._describe()
    if isinstance(value, list | tuple):
        return [describe(item) for item in value]
    if isinstance(value, dict):
        return {"mapping": {str(key): describe(item) for key, item in value.items()}}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise SettingsError(f"the setting {value!r} cannot be saved: settings must be components or JSON values")


def write_archive(path: str | os.PathLike[str], content: dict[str, Any]) -> None:
    """Save nested dictionaries of arrays and JSON values. The same content gives the same bytes."""
    arrays: dict[str, NDArray[Any]] = {}

    def lift(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: lift(item) for key, item in value.items()}
        if not isinstance(value, np.ndarray):
            return value.item() if isinstance(value, np.generic) else value
        name = f"{len(arrays)}.npy"
        arrays[name] = _narrowed(value)
        return {_ARRAY: name, "dtype": value.dtype.name}

    manifest = json.dumps({"format": "corefkit", "format_version": FORMAT_VERSION} | lift(content)).encode()
    arrays[_MANIFEST] = np.frombuffer(manifest, np.uint8)
    compress = sum(array.nbytes for array in arrays.values()) < _COMPRESS_BELOW
    with atomic_output(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, array in arrays.items():
            _write_array(archive, name, array, compress)
        _write_array(archive, _CHECKSUM, _checksum(archive), False)


def read_archive(path: str | os.PathLike[str]) -> dict[str, Any]:
    """What :func:`write_archive` saved, or a :class:`ModelFileError`."""
    try:
        with open(path, "rb") as stream:
            if stream.read(2) != b"PK":
                raise ModelFileError("is not a corefkit model file")
            with zipfile.ZipFile(stream) as archive:
                return _read_content(archive)
    except ModelFileError as error:
        raise ModelFileError(error.cause, os.fspath(path)) from None
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
        raise ModelFileError(f"cannot be opened: {error.strerror}", os.fspath(path)) from None
    except Exception as error:  # zipfile, zlib, NumPy and json each have their own ways to fail on damaged bytes
        raise ModelFileError(f"is damaged or cut short ({error})", os.fspath(path)) from None


def _read_content(archive: zipfile.ZipFile) -> dict[str, Any]:
    if _MANIFEST not in archive.namelist():
        raise ModelFileError("is not a corefkit model file: it has no manifest")
    if (size := sum(member.file_size for member in archive.infolist())) > MAX_MODEL_BYTES:
        raise ModelFileError(f"unpacks to {size:,} bytes, and the limit is {MAX_MODEL_BYTES:,}")
    manifest = json.loads(_read_array(archive, _MANIFEST).tobytes())
    if manifest.get("format") != "corefkit":
        raise ModelFileError("is not a corefkit model file")
    if manifest["format_version"] > FORMAT_VERSION:
        raise ModelFileError(
            f"has format version {manifest['format_version']}, from a newer corefkit; this one reads up to "
            f"{FORMAT_VERSION}, so upgrade it"
        )
    if _CHECKSUM not in archive.namelist() or not np.array_equal(_read_array(archive, _CHECKSUM), _checksum(archive)):
        raise ModelFileError("has been altered since it was saved: its checksum does not match")
    unread = set(archive.namelist())

    def lower(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        if _ARRAY not in value:
            return {key: lower(item) for key, item in value.items()}
        unread.remove(value[_ARRAY])  # an array named twice would get round the limit on size
        array = _read_array(archive, value[_ARRAY])
        if array.dtype.kind == "f" and not np.isfinite(array).all():
            raise ModelFileError("holds a weight that is not a finite number")
        if value["dtype"] != array.dtype.name and (value["dtype"], array.dtype.name) != ("float32", "float16"):
            raise ModelFileError("is damaged: an array does not have the type that the manifest gives")
        return array.astype(value["dtype"])

    return lower(manifest)


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """The array in half precision, if that loses nothing."""
    if array.dtype.kind not in "biuf":
        raise SettingsError(f"an array of {array.dtype} cannot be saved: state must be numeric")
    if array.dtype == np.float32 and not (array.reshape(-1)[:256].view(np.uint32) & 0x1FFF).any():
        with np.errstate(over="ignore"):
            half = array.astype(np.float16)
        if np.array_equal(half, array):
            return half
    return array


def _write_array(archive: zipfile.ZipFile, name: str, array: NDArray[Any], compress: bool) -> None:
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with archive.open(member, "w", force_zip64=True) as stream:
        np.lib.format.write_array(stream, np.asarray(array, order="C"), version=(1, 0), allow_pickle=False)


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    """Unlike ``np.load``, this does not trust a header enough to allocate what it asks for."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zlib.error("unknown compression")
    with archive.open(member) as stream:
        data = stream.read(member.file_size + 1)
    header = io.BytesIO(data[: 2**16 + 16])
    np.lib.format.read_magic(header)
    shape, fortran_order, dtype = np.lib.format.read_array_header_1_0(header)
    if fortran_order or dtype.kind not in "biuf" or math.prod(shape) * dtype.itemsize != len(data) - header.tell():
        raise ValueError(f"{name} is not a whole numeric array")
    return np.frombuffer(data, dtype, offset=header.tell()).reshape(shape)


def _checksum(archive: zipfile.ZipFile) -> NDArray[np.uint8]:
    """A digest of every member's name, size and CRC; zipfile checks each CRC against the bytes as it reads them."""
    members = sorted((m.filename, m.file_size, m.CRC) for m in archive.infolist() if m.filename != _CHECKSUM)
    return np.frombuffer(hashlib.sha256(json.dumps(members).encode()).digest(), np.uint8)
