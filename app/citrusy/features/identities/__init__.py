"""Ways back into an account: passkeys, ID tokens and a studio's own user ids.

Three modules load large libraries, and are imported only when needed: `id_tokens`,
`provider_keys` and `passkey_ceremonies`.
"""
