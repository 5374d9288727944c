"""What the builders know as they read: the card so far, and what its pronouns could mean."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from grammar.abilities.abilities import Ability
from grammar.abilities.amounts import Amount
from grammar.abilities.conditions import Condition
from grammar.abilities.effects import Choose, Effect, Sequence
from grammar.abilities.filters import FRIENDLY, Filter
from grammar.abilities.node import Node, walk
from grammar.abilities.references import Ref, Role, Slot
from grammar.abilities.terms import Duration, Verb, Zone
from grammar.cards.build.phrase import How, Kind, Phrase, together
from grammar.cards.build.rewrite import contains, swap
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse

N = TypeVar("N", bound=Node)


@dataclass(frozen=True)
class Line:
    """A sentence, or a keyword that stands alone."""

    tree: Parse
    opens_paragraph: bool


@dataclass
class Sheet:
    """One text box, as far as it has been read."""

    kind: Kind  # what "me" is
    this: Role  # what "this" is
    lines: deque[Line]
    numbers: Iterator[int]
    read_quoted: Callable[[str, Kind], tuple[Ability, ...]]
    one_line: bool
    abilities: list[Ability] = field(default_factory=list)
    paid: list[Phrase] = field(default_factory=list)  # what additional costs acted on
    shown_off: list[Phrase] = field(default_factory=list)
    subject: Phrase | None = None  # of the last passive ability
    tags: tuple[str, ...] = ()  # the last that were listed

    def peek(self) -> Parse | None:
        return self.lines[0].tree if self.lines and not self.lines[0].opens_paragraph else None

    def take(self, *rules: str, anywhere: bool = False) -> Parse | None:
        """The next sentence, if one of these rules made it and it is in this paragraph."""
        tree = self.lines[0].tree if self.lines and anywhere else self.peek()
        return self.lines.popleft().tree if tree and tree.data in rules else None


@dataclass
class Scene:
    """One ability, as far as it has been read."""

    sheet: Sheet
    mentions: list[Phrase] = field(default_factory=list)
    steps: list[Effect] | None = None  # None where nothing can be done or chosen
    outer: tuple[list[Effect], ...] = ()  # the blocks that these steps are inside
    last_sentence: int = 0  # where its steps start
    # Set by the words around the phrase being built.
    actor: Ref = Role.YOU
    targeting: bool = True
    paying: bool = False
    in_loop: bool = False
    delayed: bool = False
    instead: bool = False
    as_played: bool = False
    want: Kind = Kind.OBJECT
    want_on_board: bool = False
    duration: Duration | None = None
    moving: Ref | None = None
    here: Ref = Role.HERE
    friendly: Filter = FRIENDLY
    within: Filter | None = None  # what "all units" is limited to
    each: Phrase | None = None  # the one of several things that an amount is worked out for
    recipient: Ref | None = None  # what was chosen just before an "equal to its ..."
    unconditional: int = 0  # how many of the outer blocks happen even if these steps do not
    governed: tuple[Effect, ...] = ()  # earlier steps that wait on the condition being read

    # Left by earlier words.
    this: Phrase | None = None
    deed: Condition | None = None  # "if you do"
    other_case: Condition | None = None  # of an "if you do" or "if you don't" just before
    quantity: Amount | None = None  # "that much"
    shown: Phrase | None = None  # "from among them"
    choices: list[Choose] = field(default_factory=list)
    picks: list[Ref] = field(default_factory=list)
    unpicked: list[tuple[Ref, Slot]] = field(default_factory=list)  # "the rest": pools, choices
    acted: bool = False  # since the last of those choices
    labelled: dict[str, Ref] = field(default_factory=dict)  # "each player that chooses Cards"
    source_zone: Zone | None = None
    replayed: bool = False  # "play me" has put this card on the chain, as a new object
    events: tuple[Verb, ...] = ()  # of the trigger or replacement

    def slot(self, name: str) -> str:
        return f"{name}#{next(self.sheet.numbers)}"

    @contextmanager
    def using(self, **settings: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in settings}
        vars(self).update(settings)
        try:
            yield
        finally:
            vars(self).update(before)

    @contextmanager
    def block(self, **settings: Any) -> Iterator[list[Effect]]:
        """Gathers the steps that are emitted meanwhile."""
        steps: list[Effect] = []
        outer = (*self.outer, self.steps) if self.steps is not None else self.outer
        with self.using(steps=steps, outer=outer, last_sentence=0, **settings):
            yield steps

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For words that later pronouns cannot point into."""
        with self.using(mentions=list(self.mentions)):
            yield

    @contextmanager
    def for_each_of(self, things: Phrase, *, counting: bool = True) -> Iterator[None]:
        """For words about several things one by one, as in "equal to their Might"."""
        if not (things.plural and things.kind & Kind.OBJECT):
            yield
            return
        each = Phrase(things.kind, How.FIXED, Role.AFFECTED, things.zones, things.filters)
        with self.using(each=each), self.aside():
            if counting:  # "for each other unit" then leaves that one out
                self.mention(replace(each, silent=True))
            yield

    def emit(self, *steps: Effect) -> None:
        if self.steps is None:
            raise Refusal("nothing can be chosen here")
        self.steps.extend(steps)

    def latest(self, kind: type[N]) -> N:
        """The last such instruction so far."""
        so_far = tuple(step for block in (*self.outer, self.steps or []) for step in block)
        found = [step for step in walk(so_far) if isinstance(step, kind)]
        require(found, "these words follow no instruction that they could change")
        return found[-1]

    def amend(self, old: Node, new: Node) -> None:
        beyond = tuple(map(tuple, self.outer[: self.unconditional]))
        require(not contains(beyond, old), "an earlier instruction cannot change on a condition")
        for block in (*self.outer, self.steps or []):
            block[:] = swap(tuple(block), old, new)

    def mention(self, phrase: Phrase) -> Phrase:
        self.mentions.append(phrase)
        return phrase

    def recall(self, fits: Callable[[Phrase], object]) -> Phrase | None:
        return next((phrase for phrase in reversed(self.mentions) if fits(phrase)), None)

    def all_done(self, verb: Verb) -> Phrase | None:
        """What was killed, say, "this way": by every such instruction so far."""
        done = [phrase for phrase in self.mentions if phrase.done is verb and not phrase.pending]
        done = done or [phrase for phrase in self.sheet.paid if phrase.done is verb]
        refs = [phrase.ref for phrase in done if phrase.ref]
        return replace(done[-1], ref=together(*refs)) if refs else None

    def note(self, ref: Ref, /, **changes: Any) -> None:
        """Record what has become of something already mentioned."""
        self.mentions[:] = [
            replace(it, **changes) if ref in (it.ref, it.described_as) else it
            for it in self.mentions
        ]


def sequence(steps: list[Effect]) -> Effect:
    return steps[0] if len(steps) == 1 else Sequence(tuple(steps))
