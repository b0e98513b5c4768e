"""The short digest by which patchkit names and compares content."""

try:
    from _blake2 import blake2b  # hashlib would load OpenSSL into every patched process
except ImportError:
    from hashlib import blake2b


def digest(data: bytes) -> str:
    """Return 24 hexadecimal digits. Lock files hold them, so the algorithm must not change."""
    return blake2b(data, digest_size=12).hexdigest()


def digest_of(value: object) -> str:
    """Return the digest of plain data, such as a tuple of strings, by way of its `ascii()`."""
    return digest(ascii(value).encode())
