"""Short names for content, from which cache keys are made."""

import hashlib

lazy from msgspec import json


def digest(*parts: str | bytes) -> str:
    """Differs whenever the parts do, however they are split."""
    hasher = hashlib.sha256()
    for part in parts:
        is_text = isinstance(part, str)
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d:%d:" % (is_text, len(data)))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def key_of(*records: object) -> str:
    """Of anything that JSON can hold, the model's records included. Sort a set first."""
    return hashlib.sha256(json.encode(records)).hexdigest()[:32]
