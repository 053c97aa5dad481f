"""Calls the C methods from Python, so that they and their peers see the very same arrays."""

import ctypes
import os
from typing import Any, ClassVar

LIBRARY = ctypes.CDLL(os.environ["FAULTLINE_LIBRARY"])


class Team(ctypes.Structure):
    _fields_: ClassVar[Any] = [
        ("threads", ctypes.c_size_t),
        ("rank", ctypes.c_size_t),
        ("ranks", ctypes.c_size_t),
        ("combine", ctypes.c_void_p),
        ("progress", ctypes.c_void_p),
    ]


def call(name: str, *arguments: Any) -> None:
    """Calls a function whose last parameter is an fl_error, and raises its message when it fails."""
    error = ctypes.create_string_buffer(1024)
    if getattr(LIBRARY, name)(*arguments, error) != 0:
        raise RuntimeError(error.value.decode())
