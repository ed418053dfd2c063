"""Spider-family solitaire: play it, script it, solve it and explain it.

>>> game = sf.Game(sf.SCORPION, deal=1)
>>> print(game.play("7D 8D"))
moved 7D 8C from e to a
"""

import sys

import lazy_loader

from ._core import display
from ._core.old_pickles import MovedModules

__version__ = "0.3.0"

# The public names are in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

display.draw_with(lambda value: __getattr__("to_svg")(value))
sys.meta_path.append(MovedModules())
