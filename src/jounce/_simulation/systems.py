"""The systems of every scene."""

from jounce._simulation.actions import Actions
from jounce._simulation.bodies import Bodies
from jounce._simulation.events import Events
from jounce._simulation.fields import Fields
from jounce._simulation.joints import Joints
from jounce._simulation.labels import Labels
from jounce._simulation.lines import Lines
from jounce._simulation.liquid.system import Liquids
from jounce._simulation.liquid.taps import Taps
from jounce._simulation.marks import Marks
from jounce._simulation.particles.system import Emitters
from jounce._simulation.sounds import Sounds
from jounce._simulation.tweens import Tweens
from jounce._simulation.walls import Enclosure

# They load, draw and finish a step in this order, and begin a step in the reverse.
# So callbacks come before and after all but a restart, and bodies are drawn round the liquids.
SYSTEMS = (
    Liquids,
    Taps,
    Bodies,
    Enclosure,
    Fields,
    Joints,
    Lines,
    Marks,
    Labels,
    Sounds,
    Tweens,
    Emitters,
    Events,
    Actions,
)
