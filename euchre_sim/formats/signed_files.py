"""A checksum inside each file that a command writes, which tells it from one that a user wrote or edited."""

import zlib
from pathlib import Path

from euchre_sim.errors import InputError
from euchre_sim.formats.text_files import read_text

# For each suffix: what the signature goes in front of, or b"" for the end, and the comment that holds it.
_COMMENTS = {".pdf": (b"startxref", b"%% %b\n"), ".png": (b"\0\0\0\0IEND", b"tEXtComment\0%b")}
_MARKUP_COMMENT = (b"", b"<!-- %b -->\n")  # HTML, SVG and Markdown


def signed(content: bytes, suffix: str) -> bytes:
    """The content of a strategy file, a page or a picture, with its checksum where readers pass over it."""
    checksum = b"(%08x)" % zlib.crc32(content)
    if suffix == ".toml":
        return b"%b\n# Once this file is edited, it will not be replaced unasked %b.\n" % (content, checksum)
    ending, form = _COMMENTS.get(suffix, _MARKUP_COMMENT)
    comment, place = form % (b"Written by euchre-sim " + checksum), content.rfind(ending)
    if suffix == ".png":  # a chunk has its length in front, and a checksum of its own behind
        comment = (len(comment) - 4).to_bytes(4) + comment + zlib.crc32(comment).to_bytes(4)
    return content[:place] + comment + content[place:]


def is_replaceable(path: Path) -> bool:
    """Whether nothing is there but what a command left."""
    suffix = path.suffix.lower()
    try:
        content = read_text(path).encode() if suffix == ".toml" else path.read_bytes()
    except (InputError, OSError):
        return not path.exists()
    end = content.rfind(_COMMENTS.get(suffix, _MARKUP_COMMENT)[0])
    start = max(end - len(signed(b"", suffix)), 0)
    return signed(content[:start] + content[end:], suffix) == content
