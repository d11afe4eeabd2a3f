"""The site that passkeys are made for."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from citrusy.settings.identity import is_ip_address


class PasskeySite(NamedTuple):
    """A passkey belongs to the `host`, and works only on pages of the `origin`."""

    host: str
    origin: str


def passkey_site(public_url: str | None, page_origin: str) -> PasskeySite | None:
    """A request's headers can name only `localhost`, where no stranger's page can be."""
    if public_url:
        url = urlsplit(public_url)
        if url.hostname and not is_ip_address(url.hostname):
            return PasskeySite(url.hostname, f"{url.scheme}://{url.netloc}")
    if re.fullmatch(r"https?://localhost(:[0-9]{1,5})?", page_origin):
        return PasskeySite("localhost", page_origin)
    return None
