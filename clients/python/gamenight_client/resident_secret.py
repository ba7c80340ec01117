"""The secret that gives a resident its seats back in a later run."""

import hmac
import os
import secrets

import platformdirs

from gamenight_client.client import base_url

KEY_BYTES = 32


def secret_for(url: str) -> str:
    """One for each address, so that no server learns what would pass at another."""
    return hmac.new(_users_key(), os.fsencode(base_url(url)), "sha256").hexdigest()


def _users_key() -> bytes:
    folder = platformdirs.user_state_path("gamenight", appauthor=False, ensure_exists=True)
    path = folder / "resident.key"
    # Appended to, so that of two runs that start together, both read what the first one wrote.
    with open(path, "a+b", 0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        if file.tell() < KEY_BYTES:
            file.write(secrets.token_bytes(KEY_BYTES))
        file.seek(0)
        return file.read(KEY_BYTES)
