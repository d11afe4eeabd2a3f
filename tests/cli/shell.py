"""Running the `citrusy` command through `main`, as its script does, but in this process."""

import io
import os
import sys
from dataclasses import dataclass
from unittest.mock import patch

import pytest

from citrusy.cli import main


@dataclass
class Outcome:
    code: int
    out: str
    err: str


def citrusy(*arguments, stdin="", encoding="utf-8", **environment):
    """`encoding` is the console's; the outcome's text is decoded as UTF-8 all the same."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(text.encode()), encoding, newline="\n")
        for name, text in {"stdin": stdin, "stdout": "", "stderr": ""}.items()
    }
    kept = {
        k: v for k, v in os.environ.items() if not k.startswith("CITRUSY_") and "COLOR" not in k
    }
    with (
        patch.multiple(sys, argv=["citrusy", *map(str, arguments)], **streams),
        patch.object(sys, "excepthook", sys.excepthook),
        patch.dict(os.environ, kept | environment, clear=True),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    out, err = (streams[name].detach().getvalue().decode() for name in ("stdout", "stderr"))
    return Outcome(ending.value.code, out, err)
