"""The referee: a kernel, three base games and their scenarios. Rules do no I/O."""

from . import compat

compat.install()
