"""Checkpoints: a signed statement of how long a log is, and of the hash that it ends with."""

import hashlib
from typing import Annotated, Protocol

from msgspec import Meta, Struct

FORMAT = 1

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Signer(Protocol):
    @property
    def public_key(self) -> bytes: ...

    def sign(self, message: bytes) -> bytes: ...


class Checkpoint(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The last line of an export, and on its own a receipt."""

    checkpoint: int  # its format
    game: Annotated[str, Meta(pattern=r"^[0-9a-z]{1,64}\Z")]
    length: Annotated[int, Meta(ge=1)]
    hash: Hash
    key: Hash  # the signer's Ed25519 public key
    signature: Annotated[str, Meta(pattern=r"^[0-9a-f]{128}\Z")]

    @property
    def signer(self) -> str:
        return fingerprint(bytes.fromhex(self.key))

    def is_genuine(self) -> bool:
        message = _message(self.checkpoint, self.game, self.length, self.hash)
        return fits(self.key, self.signature, message) is not None


def fits(key: str, signature: str, message: bytes) -> str | None:
    """The key's fingerprint, if the signature is its own for this message."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    public_key = bytes.fromhex(key)
    try:
        Ed25519PublicKey.from_public_bytes(public_key).verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return None
    return fingerprint(public_key)


def sign(signer: Signer, game: str, length: int, hash: str) -> Checkpoint:
    return Checkpoint(
        checkpoint=FORMAT,
        game=game,
        length=length,
        hash=hash,
        key=signer.public_key.hex(),
        signature=signer.sign(_message(FORMAT, game, length, hash)).hex(),
    )


def fingerprint(public_key: bytes) -> str:
    return hashlib.sha256(public_key).hexdigest()[:32]


def _message(format: int, game: str, length: int, hash: str) -> bytes:
    return f"takeback checkpoint {format}\n{game}\n{length}\n{hash}\n".encode()
