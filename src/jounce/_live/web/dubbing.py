"""Sound for a page that watches a playback.

It goes in front of a frame's message, as a 32-bit zero, a 32-bit length, and JSON of that length. No frame
starts with a zero. The JSON is a `Dub` of `_sound/types.d.ts`.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Sequence

from jounce._sound.choice import Sound
from jounce._sound.impacts import Impact


class Dubber:
    """Remembers which sounds one page has been sent."""

    def __init__(self) -> None:
        self._numbers: dict[Sound, int] = {}

    def encode(self, impacts: Sequence[Impact]) -> bytes:
        known = len(self._numbers)
        numbered = [
            {**impact._asdict(), "sound": self._numbers.setdefault(impact.sound, len(self._numbers))}
            for impact in impacts
        ]
        sounds = [sound.for_script() for sound in list(self._numbers)[known:]]
        text = json.dumps({"sounds": sounds, "impacts": numbered}, separators=(",", ":")).encode()
        return struct.pack("<II", 0, len(text)) + text
