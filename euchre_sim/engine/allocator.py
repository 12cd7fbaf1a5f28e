"""Keeping freed memory for the next batch."""

import ctypes
import functools
import platform

_GLIBC_SETTINGS = {-1: 64 << 20, -3: 32 << 20}  # M_TRIM_THRESHOLD and M_MMAP_THRESHOLD, in bytes


@functools.cache
def keep_freed_memory() -> None:
    """Or glibc hands every batch's arrays back to the system, and faults them in again.

    That costs a fifth of the time by default, and most of it under the MALLOC_TRIM_THRESHOLD_ that Dask exports.
    """
    if platform.libc_ver()[0] == "glibc":
        for setting, value in _GLIBC_SETTINGS.items():
            ctypes.CDLL(None).mallopt(setting, value)
