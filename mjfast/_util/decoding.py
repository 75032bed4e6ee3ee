"""The encoding of a file that somebody saved."""

# Shift-JIS and the rest are left out: a file of hands is too short to tell so many apart.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("big5hkscs", "gb18030", "cp1252"),
)


def encoding_of(sample: bytes) -> str:
    """The codec that reads these bytes and drops their byte-order mark.

    Bytes that are no text raise a ``UnicodeError`` that says what they are.
    """
    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise UnicodeError(f"this is not text but {found['mime_type']}")
    return found["encoding"]
