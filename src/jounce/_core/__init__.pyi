from . import elementary as elementary
from . import particles as particles
from . import physics as physics
from . import picking as picking
from . import raster as raster

def available_cpus() -> int: ...
