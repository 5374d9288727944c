"""Instructions as lines."""

from typing import assert_never

from grammar.abilities import effects as e
from grammar.abilities.node import walk
from grammar.abilities.references import Ref, Role
from grammar.abilities.terms import Verb, Zone
from grammar.abilities.timing import known_up_front
from grammar.cards.reading import abilities, changes, prices, statements, things
from grammar.cards.reading import glossary as g
from grammar.cards.reading.layout import Lines, article, beside, grouped, remarks, slot, under
from grammar.wording import listed

_Flow = e.Sequence | e.Record | e.If | e.May | e.Pay | e.ForEach | e.Times | e.Modes | e.Reflexive
_Making = e.Play | e.PlayToken | e.PlayAnother | e.EnterAt | e.AddBattlefield | e.ReplaceBattlefield
_Lasting = e.Lasting | e.NextPlay | e.Give

_TIMINGS = {
    e.Timing.TARGET: "chosen up front",
    e.Timing.DESTINATION: "chosen up front, but not targeted",
    e.Timing.RESOLUTION: "chosen at this point, so not targeted",
}
_ACTS = {Verb.SPEND_BUFF: "spend a buff from", Verb.LOOK: "look at"}
_PERFORMS = {
    Verb.CHANNEL: "channel {} rune{}",
    Verb.GAIN_POINTS: "gain {} point{}",
    Verb.GAIN_XP: "gain {} XP",
    Verb.SPEND_XP: "spend {} XP",
}


def effect(step: e.Effect) -> Lines:
    if isinstance(step, _Flow):
        return _flow(step)
    if isinstance(step, _Making):
        return _making(step)
    if isinstance(step, _Lasting):
        return _lasting(step)
    match step:
        case e.Choose():
            line = _choose(step)
        case e.Bind(name, bound):
            line = f"remember {_ref(bound)} as {slot(name)}"
        case e.PayAny(power):
            line = f"pay any amount of {'Power' if power else 'Energy'}"
        case e.Act(verb, acted_on, who):
            line = _by(who, f"{_ACTS.get(verb, g.verb_name(verb))} {things.ref(acted_on)}")
        case e.Perform(verb, count, who, exhausted):
            template = _PERFORMS.get(verb, g.verb_name(verb) + " {}")
            done = template.format(grouped(statements.amount(count)), "s" * (count != 1))
            line = _by(who, done + " exhausted" * exhausted)
        case e.Put(moved, zone, bottom):
            end = "at the bottom of" if bottom else "on top of" if zone is Zone.DECK else "in"
            line = f"put {_ref(moved)} {end} the owner's {g.ZONES[zone]}"
        case e.Arrange(cards):
            line = f"put {_ref(cards)} back in any order"
        case e.Deal():
            line = _deal(step)
        case e.Fight(units):
            line = f"have {_ref(units)} deal damage equal to their Might to each other"
        case e.Move(moved, to, who):
            line = _by(who, f"move {_ref(moved)} to {things.ref(to)}")
        case e.SwapPlaces(units):
            line = f"move {_ref(units)} to each other's location"
        case e.SwapMight(units, duration):
            line = f"swap the Might of {_ref(units)} {g.DURATIONS[duration]}"
        case e.Attach(gear, to):
            line = f"attach {_ref(gear)} to {things.ref(to)}"
        case e.PayToEquip(gear):
            line = f"pay the Equip cost of {_ref(gear)}, less 1 Power, to attach it to me"
        case e.Counter(items, to):
            where = remarks(to is not Zone.TRASH and f"it goes to {g.ZONES[to]}, not the trash")
            line = f"counter {things.ref(items)}{where}"
        case e.TakeControl(taken, duration, who):
            line = _by(who, f"take control of {_ref(taken)} {g.DURATIONS[duration]}")
        case e.LoseControl(lost):
            line = f"end the control that this gave over {things.ref(lost)}"
        case e.NewChoices(item):
            line = f"make new choices for {things.ref(item)}"
        case e.Add():
            line = _add(step)
        case e.Name(card, tags):
            named = "a tag" if card is None else things.some(card, "card")
            line = f"name {named}{remarks(tags and 'one of ' + listed(tags, 'or'))}"
        case e.Retrigger(verb, of):
            line = f"activate the {g.verb_name(verb)} effects of {things.ref(of)}"
        case e.ExtraTurn(who):
            line = _by(who, "take an extra turn after this one")
        case e.Win(who):
            line = _by(who, "win the game")
        case _:
            assert_never(step)
    return [line]


def _flow(step: _Flow) -> Lines:
    match step:
        case e.Sequence(steps):
            return [line for each in steps for line in effect(each)]
        case e.Record(name, inner):
            return beside(f"noting the outcome as {slot(name)}", effect(inner))
        case e.If(condition, then, otherwise):
            lines = under(f"if {statements.condition(condition)}{_early(step)}", effect(then))
            return lines if otherwise is None else lines + under("otherwise", effect(otherwise))
        case e.May(inner, who):
            return under(f"{_ref(who)} may, deciding at this point{_early(inner)}", effect(inner))
        case e.Pay(price, then, who):
            offer = f"{_ref(who)} may pay {prices.price(price)} now"
            return [offer] if then is None else under(f"{offer}. If it is paid", effect(then))
        case e.ForEach(name, each, inner, from_next_player):
            order = ", starting with the next player" * from_next_player
            return under(f"for {_ref(each)} in turn, as {slot(name)}{order}", effect(inner))
        case e.Times(count, inner):
            return under(f"{grouped(statements.amount(count))} times over", effect(inner))
        case e.Modes():
            return _modes(step)
        case e.Reflexive(inner, optional, price):
            return under(
                f"put a new trigger on the chain{abilities.terms(optional, price)}", effect(inner)
            )
        case _:
            assert_never(step)


def _making(step: _Making) -> Lines:
    match step:
        case e.Play():
            discount = step.energy_discount
            terms = remarks(
                step.to is not None and f"only to {things.some(step.to, 'location')}",
                step.may_go_to is not None
                and f"it may also go to {things.some(step.may_go_to, 'location')}",
                step.ignoring and g.IGNORING[step.ignoring],
                step.price and f"for {prices.price(step.price)} instead of its cost",
                discount != 0 and f"its Energy cost reduced by {statements.amount(discount)}",
                step.then and f"{g.verb_name(step.then)} it as it leaves the chain",
            )
            return [_by(step.who, f"play {_ref(step.cards)}{terms}")]
        case e.PlayToken(token, count, to, ready, who, extra):
            tokens = f"{grouped(statements.amount(count))} {token} token{'s' * (count != 1)}"
            place = "" if to is None else f" to {grouped(things.some(to, 'location'))}"
            state = {None: "", True: ", entering ready", False: ", entering exhausted"}[ready]
            line = _by(who, f"play {tokens}{place}{state}")
            return under(f"{line}, with", abilities.all_of(extra)) if extra else [line]
        case e.PlayAnother(original):
            return [f"play one more token like {_ref(original)}, in the same way"]
        case e.EnterAt(location):
            return [f"I enter at {_ref(location)} instead"]
        case e.AddBattlefield(token):
            return [f"add the {token} battlefield token, unless it is on the board"]
        case e.ReplaceBattlefield(battlefield, replacement):
            new = f"a {replacement} token" if replacement else "the battlefield that it replaced"
            return [f"replace {_ref(battlefield)} with {new}"]
        case _:
            assert_never(step)


def _lasting(step: _Lasting) -> Lines:
    match step:
        case e.Lasting(ability, duration, once):
            heading = f"from now, {g.DURATIONS[duration]}{', the next time only' * once}"
            return under(heading, abilities.ability(ability))
        case e.NextPlay(card, granted):
            heading = f"the next time this turn that you play {grouped(things.some(card))}, it has"
            return under(heading, abilities.all_of(granted))
        case e.Give(to, given, duration):
            gifts, span = changes.all_of(given), g.DURATIONS[duration]
            if len(gifts) == 1:
                return [f"give {_ref(to)} {grouped(gifts[0])} {span}"]
            return under(f"give {_ref(to)}, {span}", gifts)
        case _:
            assert_never(step)


def _choose(step: e.Choose) -> str:
    least, most = step.least, step.most
    one = least == 1 and most == 1
    kind = things.kind(step.among, plural=most != 1)
    if most is None:
        number = "any number of" if least == 0 else f"at least {grouped(statements.amount(least))}"
    elif least == 0:
        number = f"up to {grouped(statements.amount(most))}"
    elif least == most:
        number = grouped(statements.amount(most))
    else:
        number = f"{grouped(statements.amount(least))} to {grouped(statements.amount(most))}"
    verb = "target" if step.timing is e.Timing.TARGET else "choose"
    chosen = article(kind) if one else f"{number} {kind}"
    limit = step.total_might
    terms = remarks(
        step.timing is not e.Timing.TARGET and _TIMINGS[step.timing],
        *(g.GROUPS[group] for group in step.group),
        limit is not None and f"with total Might at most {statements.amount(limit)}",
        step.moving is not None and f"a legal destination for {things.ref(step.moving)}",
        step.per_buff and "a unit may be chosen once for each of its buffs",
    )
    return _by(step.who, f"{verb} {chosen} as {slot(step.slot)}{terms}")


def _modes(step: e.Modes) -> Lines:
    when = "chosen at this point" if step.timing is e.Timing.RESOLUTION else _TIMINGS[step.timing]
    many = "one" if step.count == 1 else f"{step.count} different modes"
    heading = _by(step.who, f"pick {many}, {when}") + remarks(step.fresh and g.FRESH[step.fresh])
    lines = []
    for index, option in enumerate(step.options):
        label = f' ("{step.labels[index]}")' if index < len(step.labels) else ""
        lines += beside(f"mode {index + 1}{label}", effect(option))
    return under(heading, lines)


def _deal(step: e.Deal) -> str:
    size = grouped(statements.amount(step.amount))
    damage = f"{size} damage" if isinstance(step.amount, int) else f"damage equal to {size}"
    line = f"deal {damage} {'split among' if step.split else 'to'} {_ref(step.to)}"
    line = line if step.dealer is None else f"have {_ref(step.dealer)} {line}"
    return line + remarks(*(f"at the same moment, {_deal(other)}" for other in step.also))


def _add(step: e.Add) -> str:
    parts = [f"{grouped(statements.amount(step.energy))} Energy"] * (step.energy != 0)
    parts += prices.power(step.power)
    many = step.power_times
    terms = remarks(
        many != 1 and f"the Power {grouped(statements.amount(many))} times",
        step.only_for is not None and f"only to pay for {things.some(step.only_for)}",
        step.only_if is not None and f"usable only while {statements.condition(step.only_if)}",
    )
    return _by(step.who, f"add {listed(parts) or 'nothing'}{terms}")


def _early(step: e.Effect) -> str:
    """A reminder where a target sits inside something that is decided later."""
    parts = list(walk(step))
    targets = any(isinstance(part, e.Choose) and part.timing is e.Timing.TARGET for part in parts)
    later = any(isinstance(part, e.Reflexive | _Lasting) for part in parts)
    # The engine asks for no target behind a Legion, a Level or a test of where it comes from.
    waits = isinstance(step, e.If) and known_up_front(step)
    return remarks(targets and not later and not waits and "targets are chosen up front either way")


def _by(who: Ref, instruction: str) -> str:
    return instruction if who is Role.YOU else f"have {_ref(who)} {instruction}"


def _ref(reference: Ref) -> str:
    return grouped(things.ref(reference))
