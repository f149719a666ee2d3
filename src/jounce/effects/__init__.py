"""Ready-made motion and particle effects. Each is one call, and is sized to suit its scene.

Those that glow look best on a dark background.
"""

from jounce.effects._blasts import confetti, explosion
from jounce.effects._directed.filling import fill
from jounce.effects._directed.landing import land
from jounce.effects._fireworks import firework, fireworks
from jounce.effects._streams import fountain, snow, sparks

__all__ = ["confetti", "explosion", "fill", "firework", "fireworks", "fountain", "land", "snow", "sparks"]
