"""The browser game's built files, whose names change with their content."""

import re

from citrusy.server.files import current_build


def static(name):
    """The path of a file such as `game.js`."""
    pattern = name.replace(".", r"-\w{12}\.")
    [hashed] = [each for each in current_build().static if re.fullmatch(pattern, each)]
    return f"/static/{hashed}"
