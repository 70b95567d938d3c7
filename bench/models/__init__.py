"""The built-in models, in plain torch code. A worker runs this same source on either library."""

from pathlib import Path

FOLDER = Path(__file__).parent
