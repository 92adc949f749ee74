"""Messages between the referee and an entrant's process: a length, then a pickle."""

import pickle
from typing import IO, Any

import cloudpickle


def encode(*message: object) -> bytes:
    data: bytes = cloudpickle.dumps(message)
    return len(data).to_bytes(4) + data


def receive(pipe: IO[bytes]) -> tuple[Any, ...]:
    """The next message. EOFError if the other end has gone."""
    size = int.from_bytes(pipe.read(4))
    data = pipe.read(size)
    if not size or len(data) < size:
        raise EOFError
    message: tuple[Any, ...] = pickle.loads(data)
    return message
