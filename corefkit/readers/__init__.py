"""Reading and writing documents in the field's file formats."""

from corefkit.readers._files import find_files
from corefkit.readers._formats import INPUT_FORMATS, OUTPUT_FORMATS, output_format
from corefkit.readers._reading import read, stream
from corefkit.readers._writing import write

__all__ = ["INPUT_FORMATS", "OUTPUT_FORMATS", "find_files", "output_format", "read", "stream", "write"]
