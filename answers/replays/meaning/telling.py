"""A story as it is being told: what is asked, and in which order things are done."""

from collections.abc import Callable

from answers.replays import texts
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.things import Things
from answers.replays.story import (
    ME,
    THEM,
    Act,
    Deed,
    Happening,
    Link,
    Mood,
    Story,
    Test,
    Thing,
    Unsure,
    only,
)
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Word

Handler = Callable[["Telling", Clause], None]
VERBS: dict[str, Handler] = {}
KINDS = {
    "play-effect": Verb.PLAY,
    "attack-trigger": Verb.ATTACK,
    "defend-trigger": Verb.DEFEND,
    "conquer-trigger": Verb.CONQUER,
    "hold-trigger": Verb.HOLD,
    "move-trigger": Verb.MOVE,
    "deathknell": Verb.KILL,
    "temporary-trigger": Verb.BEGINNING_PHASE,
}
_OF_UNITS = ("die", "survive", "ready", "enter", "stay", "heal")
_ON_FOOT = ("attack", "defend", "move", "conquer", "hold")
_AT_REST = ("be", "have", "sit", "wear")
_STAND_INS = {Verb.KILL: "deathknell", Verb.PLAY: "play effect"}


def verb(*words: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        VERBS.update(dict.fromkeys(words, handler))
        return handler

    return register


def take(clause: Clause, *words: str) -> Phrase | None:
    """Remove a lone word from the clause. A phrase that nothing takes makes it unsure."""
    for phrase in clause.phrases:
        if phrase.word in words and phrase.noun is None:
            clause.phrases.remove(phrase)
            return phrase
    return None


def take_noun(clause: Clause, *words: str, sort: Sort | None = None) -> Noun | None:
    fitting = (p for p in clause.phrases if p.word in words and p.noun)
    for phrase in fitting:
        if phrase.noun and (phrase.noun.sort is sort or (sort is None and phrase.noun.is_object)):
            clause.phrases.remove(phrase)
            return phrase.noun
    return None


class Telling:
    verbs = VERBS

    def __init__(self, read: Callable[["Telling", Clause, Deed | None], None]) -> None:
        self._read = read
        self.story = Story()
        self.things = Things(self.story)
        self.clause = Clause()
        self.asked = False  # of the clause being read
        self.has_asked = False
        self.tells_first = True  # nothing is told after the asking
        self.actor: int | None = None  # the player who is its subject
        self.deed: Deed | None = None  # the one that it tells of
        self.happenings: list[Happening] = []  # those that it tells of
        self.link = Link.UNSAID  # of the next deed
        self.answers: Thing | None = None  # whose ability the next deed answers
        self.earlier_than: Deed | None = None  # where its deeds go, if not at the end
        self.first_asked: Deed | None = None  # the first deed of the asking itself
        self.responses: list[Happening] = []  # told of as done in response, but not by what
        self.resolved: set[Thing | None] = set()
        self.answering: dict[Happening, Thing] = {}  # and whose ability they answer
        self.threats: list[Happening] = []  # told of as about to happen
        self.earlier: list[Deed] = []  # those that were said to be done "earlier"
        self.unnamed: Thing | None = None  # a unit that is asked about without a word for it
        self.past: list[Happening] = []  # told in passing, so not the doing of what is asked
        self.together: list[Happening] = []  # told of as simultaneous
        self.before_damage: list[Happening] = []  # told of as happening in the showdown
        self.paid_for: Deed | None = None  # told only as what a unit is killed for
        self.offer: Thing | None = None  # whose "you may pay" has just been spoken of
        self.said_after: list[Deed] = []  # told as done "after" what is told next
        self.means: Noun | None = None  # a card that has to act, for what is asked to be done
        self._interrupted = False  # the asking is, by a relative clause
        self._later: list[Happening] = []  # told of as coming after the clause being read
        self.waits_from_a_told_turn = False
        self.moments: set[str] = set()  # "at-once" and "together", where they are asked

    def read(self, clause: Clause, earlier_than: Deed | None = None) -> None:
        self._read(self, clause, earlier_than)

    def begin(self, clause: Clause) -> None:
        joints, before = set(clause.joints), self.deed
        if clause.asks:
            if self.has_asked:
                raise Unsure("it asks several things")
            self.story.mood, self.has_asked = Mood(clause.asks), True
        resumes = self._interrupted and joints in ({"and"}, {"to"}) and clause.subject is None
        self._interrupted = self.asked and joints == {"that"} and clause.verb in _AT_REST
        goes_on = bool(joints) and joints <= {"and", "to", "so", "then"} and (self.asked or resumes)
        goes_on &= not (clause.progressive and clause.subject is None)  # "right after conquering"
        priced = any(claim.what is Test.DEFLECT for claim in self.story.claims)
        goes_on |= joints == {"before"} and self.asks_of_order()
        goes_on &= not (priced and joints == {"to"})  # "do I pay Deflect to Gust it"
        self.asked = bool(clause.asks) or goes_on
        self.story.has_a_scene |= not self.asked
        self.tells_first &= self.asked or not self.has_asked
        follows = "after" in joints and "," not in joints and not (before or self.asked)
        if follows and self.clause.verb == "be" and self.story.tallies:
            raise Unsure("it does not say what the number was before")
        self._later = [h for h in self.happenings if follows and h in self.story.premises]
        self.clause, self.deed, self.happenings, self.earlier_than = clause, None, [], None
        self.things.next_clause(clause.subject, asked=self.asked)
        if clause.subject:
            self.actor = self.player(clause.subject)
            if clause.subject.word == "they" and clause.verb in _OF_UNITS and not clause.objects:
                self.actor = None
            elif clause.subject.word == "they" and clause.verb in _ON_FOOT and not clause.objects:
                self.things.check_they()
        elif clause.passive or not joints & {"and", "then", "to", "by", "but", "before", "after"}:
            self.actor = None
        self._place_in_time(joints, before)

    def _place_in_time(self, joints: set[str], before: Deed | None) -> None:
        answering = any(p.word in ("in-response", "answering") for p in self.clause.phrases)
        if "by" in joints and self.has_asked:
            raise Unsure('"by" is not understood')
        if "before" in joints:
            if self.has_asked and not self.asked:
                raise Unsure('"before" is not understood')
            self.link = self.link if self.asked else Link.AFTER
            return
        if "then" in joints and self.clause.progressive and self.clause.subject is None:
            joints = {"after"}
        if "then" in joints and not self.clause.asks and self.link is Link.UNSAID:
            self.link = Link.AFTER
        if (
            any(phrase.word in ("then", "later") for phrase in self.clause.phrases)
            and "that" in joints
        ):
            return  # "the units that I play afterwards"
        if joints & {"that", "because"} or ("after" in joints and "," not in joints):
            self.earlier_than = before
            self.said_after += [before] if before and "after" in joints else []
            if (
                before
                and before.link is Link.UNSAID
                and not ("that" in joints and (self.clause.card or self.clause.verb in _AT_REST))
            ):
                before.link = Link.AFTER
        elif joints == {"if"} and before and not self.has_asked and not answering:
            self.earlier_than = before  # "I flip it while defending"
        elif self.has_asked and not (self.asked or answering or "then" in joints):
            self.earlier_than = self.first_asked

    def asks_of_order(self) -> bool:
        """Whether a "before" would ask which of two things comes first."""
        claims = self.story.claims
        one = len(claims) == 1 and not (claims[0].stopper or claims[0].negated)
        return self.asked and self.story.mood is Mood.DOES and one

    def end(self) -> None:
        if self.asked and "then" in self.clause.joints and not (self.clause.asks or self.deed):
            raise Unsure("it asks in which order things happen")
        if self.asked and "before" in self.clause.joints:
            if len(self.story.claims) != 2 or self.deed:
                raise Unsure('"before" is not understood')
            self.story.claims[0].before = self.story.claims.pop()
        if self._later and (self.deed or self.happenings):
            raise Unsure("it tells of things in another order than they happen")
        if "after" in self.clause.joints and self.earlier_than is None:
            self.settled()

    def settled(self, link: Link = Link.AFTER) -> None:
        """What has been told so far is over when the next deed is done."""
        later = self.earlier_than
        if later and later.link is not Link.RESPONSE:
            later.link = max(link, later.link, key=list(Link).index)
        elif later is None and self.link is not Link.RESPONSE:
            self.link = max(link, self.link, key=list(Link).index)

    def player(self, noun: Noun | None) -> int | None:
        if noun is None or noun.sort not in (Sort.PLAYER, Sort.PRONOUN):
            return None
        if noun.word in ("he", "she", "him"):
            people = self.things.known(lambda t: t.kind in (CardType.UNIT, CardType.LEGEND))
            return None if people else THEM
        return THEM if noun.word == "them" and not self.story.units[1:] else noun.side

    def do(self, act: Act, thing: Thing | None, side: int | None = None) -> Deed:
        if thing:
            if None not in (side, thing.side) and side != thing.side:
                raise Unsure("it is another player's card")
            thing.side = thing.side if side is None else side
            thing.bystander = False
        deed = Deed(act, thing, side=side, asked=self.asked)
        deeds = self.story.deeds
        # In "does it die if they Flash it", the Reaction answers what is asked about.
        asks_of_a_spell = self.story.mood is Mood.DOES and self.earlier_than is self.first_asked
        if self.earlier_than and asks_of_a_spell and self._is_a_response(thing):
            deed.link, self.earlier_than = Link.RESPONSE, None
            deeds.append(deed)
        elif self.earlier_than:
            deeds.insert(deeds.index(self.earlier_than), deed)
        else:
            deed.link, deed.answers = self.link, self.answers
            self.link, self.answers = Link.UNSAID, None
            deeds.append(deed)
        if self.asked:
            self.first_asked = self.first_asked or deed
        if "after" in self.clause.joints and self.has_asked and not self.asked:
            self.earlier.append(deed)
        if "that" in self.clause.joints:
            self._in_passing(deed)
        self.deed = deed
        return deed

    def _in_passing(self, deed: Deed) -> None:
        """ "The unit that I played" is there already, but "the units that I play" may not be."""
        arrives = deed.act is Act.PLAY and deed.thing and deed.thing.kind is not CardType.SPELL
        if self.clause.past:
            self.earlier.append(deed)
        elif arrives and self.earlier_than and self.earlier_than.uses:
            raise Unsure("it does not say whether that is played before or after")

    def _is_a_response(self, thing: Thing | None) -> bool:
        first = self.first_asked
        answerable = first is not None and first.asked and first.uses and "if" in self.clause.joints
        return answerable and thing is not None and thing.has(Word.REACTION)

    def use(self, thing: Thing, side: int | None = None) -> Deed:
        """Play a spell, or activate what can only be meant as an ability."""
        activates = thing.kind is not CardType.SPELL
        if activates and not texts.has_ability(thing):
            raise Unsure("it has no ability to activate")
        return self.do(Act.ACTIVATE if activates else Act.PLAY, thing, side)

    def spell(self, text: str | None = None, speed: str | None = None) -> Thing:
        return self.things.add(Thing(CardType.SPELL, text=text, speed=speed))

    def answer(self, deed: Deed, thing: Thing, *, ability: bool = False) -> None:
        """Make a deed the response to a card, which is played first if it has not been."""
        deeds = self.story.deeds
        if thing in self.resolved and not ability:
            raise Unsure("what has resolved is not answered")
        deed.link = Link.RESPONSE
        earlier = self.story.deed_of(thing, Act.PLAY, Act.ACTIVATE)
        if ability and not texts.only_activates(thing):
            deed.answers = thing
        elif earlier is None:
            if thing.kind is CardType.GEAR and texts.has_ability(thing) and not ability:
                raise Unsure("it may be played or activated")
            used = ability or (thing.kind is CardType.LEGEND and texts.has_ability(thing))
            deeds.insert(deeds.index(deed), Deed(Act.ACTIVATE if used else Act.PLAY, thing))
            self.first_asked = deeds[deeds.index(deed) - 1] if deed.asked else self.first_asked
        elif deeds.index(earlier) > deeds.index(deed):
            deeds.remove(deed)
            deeds.insert(deeds.index(earlier) + 1, deed)
        elif deeds.index(earlier) != deeds.index(deed) - 1:
            raise Unsure("it does not answer the last thing played")

    def happen(self, happening: Happening) -> Happening:
        deeds = self.story.deeds
        told = deeds[: deeds.index(self.earlier_than)] if self.earlier_than else deeds
        happening.after = told[-1] if told else None
        happening.negated ^= self.clause.negated
        happening.loose = self.clause.loose
        (self.story.claims if self.asked else self.story.premises).append(happening)
        self.happenings.append(happening)
        self.past += [happening] * ("that" in self.clause.joints and not self.asked)
        return happening

    def ability(self, noun: Noun) -> tuple[Thing, Verb | None]:
        """Whose ability a noun means, and the event that triggers it if it says."""
        kind = KINDS.get(noun.word)
        if noun.number or set(noun.details) - {"own", "on-chain", "out"}:
            raise Unsure("it is not clear which ability is meant")

        def has_it(thing: Thing) -> bool:
            if kind is Verb.BEGINNING_PHASE:
                return thing.token == "Sprite" or "Temporary" in thing.marks
            events = texts.set_off_by(thing)
            return kind in events if kind else bool(events) or texts.has_ability(thing)

        if noun.of:
            fits = has_it if self.things.known(has_it) else _is_blank
            owner = self.things.one(noun.of, fits)
        elif having := self.things.known(has_it):
            sided = [thing for thing in having if noun.side in (None, thing.side)]
            owner = only(sided or having)
        else:
            blanks = self.things.known(_is_blank)
            owner = only(blanks) if blanks else self.things.add(Thing(CardType.UNIT))
        self.things.pronouns.sources.add(owner)
        if noun.word == "ability" and owner.card:
            return owner, None
        if not has_it(owner):
            if not _is_blank(owner) or kind not in (None, *_STAND_INS):
                raise Unsure("it has no such ability")
            owner.text = "activated" if noun.word == "activated" else _STAND_INS[kind or Verb.PLAY]
        if owner.side is None:
            owner.side = noun.side
        return owner, kind

    def is_purpose(self, clause: Clause) -> bool:
        """Whether it says what the last deed is done for: "I play Defy to counter it"."""
        return clause.subject is None and "to" in clause.joints and bool(self.story.deeds)

    def source(self, noun: Noun | None, fits: Callable[[Thing], object]) -> Thing | None:
        """The card behind "X", "X's trigger" or "it". None for "that", which is the whole story."""
        if noun is None or noun.sort is Sort.PLAYER or self.player(noun) is not None:
            return None
        if noun.sort is Sort.ABILITY:
            return self.ability(noun)[0]
        if noun.word == "damage" and noun.determiner == "the" and not noun.of:
            dealers = self.things.known(lambda thing: Verb.DAMAGE in texts.does(thing))
            return dealers[0] if len(dealers) == 1 and not self.story.attack else None
        if noun.sort is Sort.GAIN and noun.word != "target":
            return self.source(noun.of, fits)
        if noun.word in ("that", "this") or (noun.word == "it" and not self.things.known(fits)):
            return None
        return self.things.one(noun, fits)


def other(side: int | None) -> int | None:
    return None if side is None else THEM if side == ME else ME


def _is_blank(thing: Thing) -> bool:
    return thing.is_unit and thing.card is None and thing.token is None and thing.text is None
