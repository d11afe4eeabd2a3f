"""Changing one place in a JSON document."""

MISSING = object()


def changed(document, path, value):
    """Sets what is at a path like `entries.3.score`, or with `MISSING` deletes it. In place."""
    *parents, last = path.split(".")
    holder = document
    for step in parents:
        holder = holder[_key(holder, step)]
    if value is MISSING:
        del holder[_key(holder, last)]
    else:
        holder[_key(holder, last)] = value
    return document


def _key(holder, step):
    return int(step) if isinstance(holder, list) else step
