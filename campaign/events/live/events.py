"""The server-sent events of a live stream."""

# The heartbeat is a named event, because `EventSource` hides the usual comment line from scripts.
BEAT = b"event: beat\ndata:\n\n"


def changed(revision: str) -> bytes:
    return f"event: changed\ndata: {revision}\n\n".encode()


def retry(seconds: int) -> bytes:
    """How long the browser waits before it reconnects."""
    return f"retry: {seconds * 1000}\n\n".encode()
