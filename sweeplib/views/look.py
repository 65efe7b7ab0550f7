from .theme import *  # noqa: F403
