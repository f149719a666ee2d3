from . import deeds as deeds
from . import edits as edits
from . import elementary as elementary
from . import engine as engine
from . import liquid as liquid
from . import particles as particles
from . import physics as physics
from . import picking as picking
from . import raster as raster
from . import soft as soft

def available_cpus() -> int: ...
