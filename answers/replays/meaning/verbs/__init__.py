"""What each verb adds to a story. Importing a module registers its verbs."""

from answers.replays.meaning.verbs import (
    aiming,
    arrivals,
    defences,
    effects,
    fights,
    funding,
    gains,
    gifts,
    payments,
    plays,
    presence,
    states,
    triggers,
)

__all__ = [
    "aiming",
    "arrivals",
    "defences",
    "effects",
    "fights",
    "funding",
    "gains",
    "gifts",
    "payments",
    "plays",
    "presence",
    "states",
    "triggers",
]
