"""Which patch an application has. A file of the system's takes the place of the application's own."""

from pathlib import Path

PLACES = [Path("/usr/share/patchwalk-counter/patch.txt"), Path(__file__).with_name("patch.txt")]
PATCH = next(place for place in PLACES if place.exists()).read_text().strip()
