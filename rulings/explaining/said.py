"""What is said about one moment."""

from typing import NamedTuple

from rules_engine.citations import Rule


class Said(NamedTuple):
    """A sentence without its full stop, or the rest of the sentence before."""

    text: str
    rules: tuple[Rule, ...]
    opens: bool = False  # it starts a new line

    @property
    def continues(self) -> bool:
        return not self.text or self.text[0] in " ,;:"
