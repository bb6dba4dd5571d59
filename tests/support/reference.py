"""Reference hands that are kept outside the repository."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
REFERENCE_DIR = Path(os.environ.get("FLOORMAN_REFERENCE_DIR", ROOT.parent / "shared"))


def reference_file(name):
    """The path of a reference file. Skips the test, or the module at import, where it is absent."""
    path = REFERENCE_DIR / name
    if not path.exists():
        pytest.skip(
            f"{name} is absent; set FLOORMAN_REFERENCE_DIR to the folder that holds it", allow_module_level=True
        )
    return path
