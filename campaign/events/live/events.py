"""All that a stream ever says, as server-sent events."""

# An event, because a script cannot see the customary comment.
BEAT = b"event: beat\ndata:\n\n"


def changed(revision: str) -> bytes:
    return f"event: changed\ndata: {revision}\n\n".encode()


def retry(seconds: int) -> bytes:
    """How long the browser waits before it reconnects."""
    return f"retry: {seconds * 1000}\n\n".encode()
