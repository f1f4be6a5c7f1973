"""CMake and the wheel both take the version from here."""

__version__ = "0.1.0"
