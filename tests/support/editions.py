"""Edition files that differ from the built-in one in a single respect."""

import re
from itertools import count

from citrusy.engine import BUILTIN_EDITION, edition_toml


def edition_file(folder, **values):
    """Each named key gets this value wherever it stands; a function gets the card's number."""
    text = edition_toml(BUILTIN_EDITION)
    for key, value in values.items():
        numbers = count(1)

        def assignment(_, key=key, value=value, numbers=numbers):
            return f"{key} = {value(next(numbers)) if callable(value) else value!r}"

        text = re.sub(rf"(?m)^{key} = .*$", assignment, text)
    path = folder / f"{'-'.join(values)}.toml"
    path.write_text(text, encoding="utf-8")
    return path
