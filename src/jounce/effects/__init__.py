"""Ready-made particle effects. Each is one call, and is sized to suit its scene.

Those that glow look best on a dark background.
"""

from jounce.effects._blasts import confetti, explosion
from jounce.effects._fireworks import firework, fireworks
from jounce.effects._streams import fountain, snow, sparks

__all__ = ["confetti", "explosion", "firework", "fireworks", "fountain", "snow", "sparks"]
