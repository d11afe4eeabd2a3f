"""A passkey in software. It speaks WebAuthn as a device does, and lies where it is told to."""

import json
from hashlib import sha256
from secrets import token_bytes

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from webauthn.helpers import bytes_to_base64url, encode_cbor

from tests.support.client import ok

SITE = "https://play.example.org"

_PRESENT_AND_VERIFIED, _SYNCED, _HOLDS_KEY = 0x05, 0x18, 0x40


class Passkey:
    def __init__(self, origin=SITE):
        self.origin = origin
        self.id = token_bytes(16)
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.user_handle = None
        self.count = 0
        self.synced = False

    def saved(self):
        secret = self.key.private_numbers().private_value
        return {"id": self.id.hex(), "secret": hex(secret), "user_handle": self.user_handle}

    @classmethod
    def restored(cls, saved):
        passkey = cls()
        passkey.id, passkey.user_handle = bytes.fromhex(saved["id"]), saved["user_handle"]
        passkey.key = ec.derive_private_key(int(saved["secret"], 16), ec.SECP256R1())
        return passkey

    def create(self, options, *, origin=None, site=None):
        self.user_handle = options["user"]["id"]
        point = self.key.public_key().public_numbers()
        key = encode_cbor({1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)})
        data = self._data(site or options["rp"]["id"], _PRESENT_AND_VERIFIED | _HOLDS_KEY)
        data += bytes(16) + len(self.id).to_bytes(2) + self.id + key
        return self._json(
            clientDataJSON=self._client_data("webauthn.create", options, origin),
            attestationObject=encode_cbor({"fmt": "none", "attStmt": {}, "authData": data}),
        )

    def get(self, options, *, origin=None, site=None):
        client_data = self._client_data("webauthn.get", options, origin)
        data = self._data(site or options["rpId"], _PRESENT_AND_VERIFIED)
        signature = self.key.sign(data + sha256(client_data).digest(), ec.ECDSA(hashes.SHA256()))
        answer = self._json(clientDataJSON=client_data, authenticatorData=data, signature=signature)
        answer["response"]["userHandle"] = self.user_handle
        return answer

    def link(self, player, **lies):
        options = ok(player.post("/v1/players/me/passkey-options"))
        return player.post("/v1/players/me/identities", {"passkey": self.create(options, **lies)})

    def answer(self, server, **lies):
        """A body for `POST /v1/tokens`."""
        return {"passkey": self.get(ok(server.nobody.post("/v1/tokens/passkey-options")), **lies)}

    def sign_in(self, server, **lies):
        return server.nobody.post("/v1/tokens", self.answer(server, **lies))

    def _data(self, site, flags):
        flags |= _SYNCED * self.synced
        return sha256(site.encode()).digest() + bytes([flags]) + self.count.to_bytes(4)

    def _client_data(self, kind, options, origin):
        fields = {"type": kind, "challenge": options["challenge"], "origin": origin or self.origin}
        return json.dumps(fields).encode()

    def _json(self, **response):
        return {
            "id": bytes_to_base64url(self.id),
            "rawId": bytes_to_base64url(self.id),
            "type": "public-key",
            "response": {name: bytes_to_base64url(value) for name, value in response.items()},
            "clientExtensionResults": {},
        }
