"""The words for the model's closed vocabularies."""

from grammar.abilities.amounts import Quantity
from grammar.abilities.conditions import Fact
from grammar.abilities.effects import Fresh, Group, Ignoring
from grammar.abilities.references import Relation, Role
from grammar.abilities.terms import Duration, Op, Stat, State, Verb, Zone

ROLES = {
    Role.ME: "me",
    Role.THIS_GEAR: "this Equipment",
    Role.THIS_SPELL: "this spell, now or before it was played again",
    Role.HERE: "my location",
    Role.YOU: "you",
    Role.TEAM: "your team",
    Role.OPPONENTS: "each opponent",
    Role.OTHER_PLAYERS: "each other player",
    Role.EVERYONE: "each player",
    Role.TURN_PLAYER: "the turn player",
    Role.ATTACKER: "the attacking player",
    Role.DEFENDER: "the defending player",
    Role.EVENT_OBJECT: "the event's object",
    Role.EVENT_PLAYER: "the event's player",
    Role.EVENT_PLACE: "the event's place",
    Role.EVENT_ORIGIN: "the event's origin",
    Role.EVENT_SOURCE: "the event's spell or ability",
    Role.AFFECTED: "the affected one",
    Role.CANDIDATE: "the one being tested",
    Role.BANISHED_WITH_THIS: "each card banished with this",
}
RELATIONS = {
    Relation.CONTROLLER: "controller",
    Relation.OWNER: "owner",
    Relation.LOCATION: "current location",
    Relation.BATTLEFIELD: "battlefield",
    Relation.BASE: "base",
    Relation.ATTACHMENTS: "attachments",
    Relation.WEARER: "wearer",
    Relation.TARGETS: "targets",
    Relation.SUCCESSOR: "card in its new zone",
}
ZONES = {
    Zone.BOARD: "the board",
    Zone.RUNES: "the channeled runes",
    Zone.LEGEND: "the Legend Zone",
    Zone.BATTLEFIELDS: "the battlefields",
    Zone.BASES: "the bases",
    Zone.FACEDOWN: "a Facedown Zone",
    Zone.PLAYERS: "the players",
    Zone.CHAIN: "the chain",
    Zone.HAND: "hand",
    Zone.DECK: "Main Deck",
    Zone.RUNE_DECK: "Rune Deck",
    Zone.TRASH: "trash",
    Zone.CHAMPION: "Champion Zone",
    Zone.BANISHMENT: "banishment",
}
# What a thing in each of these zones is called, when nothing more is said of it.
DWELLERS = {
    Zone.BOARD: "permanent",
    Zone.RUNES: "rune",
    Zone.LEGEND: "legend",
    Zone.BATTLEFIELDS: "battlefield",
    Zone.BASES: "base",
    Zone.PLAYERS: "player",
}
STATE_ADJECTIVES = {
    State.READY: "ready",
    State.EXHAUSTED: "exhausted",
    State.BUFFED: "buffed",
    State.STUNNED: "stunned",
    State.DAMAGED: "damaged",
    State.EMPOWERED: "Empowered",
    State.MIGHTY: "Mighty",
    State.ATTACKING: "attacking",
    State.DEFENDING: "defending",
    State.EQUIPPED: "equipped",
    State.ATTACHED: "attached",
    State.OCCUPIED: "occupied",
    State.OPEN: "open",
    State.UNCONTROLLED: "uncontrolled",
}
STATE_NOUNS = {
    State.CHAMPION: "champion",
    State.CHOSEN_CHAMPION: "Chosen Champion",
    State.TOKEN: "token",
    State.CARD: "card",
    State.ABILITY: "ability",
    State.ACTIVATED: "activated ability",
    State.BASE: "base",
}
STATE_PHRASES = {
    State.IN_COMBAT: "in a combat",
    State.IN_SHOWDOWN: "in a showdown",
    State.ALONE: "alone",
    State.ONE_ON_ONE: "one on one",
    State.NAMED: "of the name or tag that I named",
}
STATS = {
    Stat.MIGHT: "Might",
    Stat.MIGHT_BONUS: "Might bonus",
    Stat.ENERGY_COST: "Energy cost",
    Stat.POWER_COST: "Power cost",
    Stat.ENERGY_SPENT: "Energy really paid",
    Stat.DAMAGE: "damage",
    Stat.BUFFS: "buff count",
    Stat.EMPOWERED: "Empowered count",
    Stat.ASSAULT: "Assault value",
    Stat.SHIELD: "Shield value",
    Stat.POINTS: "score",
    Stat.POINTS_TO_WIN: "points short of victory",
    Stat.XP: "XP",
    Stat.TURNS: "turn count",
}
OPS = {
    Op.LESS: "less than",
    Op.AT_MOST: "at most",
    Op.EXACTLY: "exactly",
    Op.AT_LEAST: "at least",
    Op.MORE: "more than",
}
QUANTITIES = {
    Quantity.EVENT_AMOUNT: "the event's amount",
    Quantity.PAID: "the amount paid",
    Quantity.EXCESS_DAMAGE: "the excess damage that you assigned as the attacker",
}
FACTS = {
    Fact.LEGION: "you have played another card this turn",
    Fact.PAID: "my optional additional cost was paid",
    Fact.SHOWED_OFF: "you showed off",
    Fact.SHOWDOWN: "a showdown is going on",
    Fact.AWAKEN_PHASE: "it is the Awaken Phase",
    Fact.WAS_UNCONTROLLED: "the conquered battlefield was uncontrolled",
}
DURATIONS = {
    Duration.THIS_TURN: "for this turn",
    Duration.THIS_COMBAT: "for this combat",
    Duration.FOREVER: "with no time limit",
    Duration.WHILE_SOURCE_STAYS: "until I leave the board",
    Duration.WHILE_ATTACHED: "while this stays attached",
    Duration.NEXT_CLEANUP: "through the next cleanup",
    Duration.UNTIL_NEXT_TURN: "until your next turn starts",
    Duration.UNTIL_NEXT_BEGINNING: "until your next Beginning Phase starts",
    Duration.UNTIL_NEXT_ENDING: "until your next Ending Phase starts",
    Duration.THROUGH_NEXT_TURN: "until the end of your next turn",
}
GROUPS = {
    Group.SAME_LOCATION: "all at one location",
    Group.SAME_CONTROLLER: "all with one controller",
    Group.DIFFERENT_LOCATIONS: "at different locations",
    Group.DIFFERENT_NAMES: "with different names",
}
FRESH = {
    Fresh.THIS_TURN: "not one already chosen this turn",
    Fresh.THIS_ITEM: "not one already chosen for this play",
}
IGNORING = {
    Ignoring.COST: "ignoring its base cost",
    Ignoring.ENERGY: "ignoring its Energy cost",
    Ignoring.POWER: "ignoring its Power cost",
    Ignoring.EVERYTHING: "ignoring every cost, additional ones too",
}
# Each verb as a player does it, and as it happens to an object.
EVENTS = {
    Verb.KILL: ("kills {}", "dies"),
    Verb.BANISH: ("banishes {}", "is banished"),
    Verb.RECYCLE: ("recycles {}", "is recycled"),
    Verb.DISCARD: ("discards {}", "is discarded"),
    Verb.DRAW: ("draws {}", "is drawn"),
    Verb.READY: ("readies {}", "is readied"),
    Verb.EXHAUST: ("exhausts {}", "becomes exhausted"),
    Verb.STUN: ("stuns {}", "becomes stunned"),
    Verb.BUFF: ("buffs {}", "is given a buff"),
    Verb.SPEND_BUFF: ("spends a buff from {}", "has a buff spent"),
    Verb.HEAL: ("heals {}", "is healed"),
    Verb.RECALL: ("recalls {}", "is recalled"),
    Verb.EMPOWER: ("empowers {}", "becomes Empowered"),
    Verb.DISEMPOWER: ("disempowers {}", "is disempowered"),
    Verb.DETACH: ("detaches {}", "is detached"),
    Verb.REVEAL: ("reveals {}", "is revealed"),
    Verb.LOOK: ("looks at {}", "is looked at"),
    Verb.CHANNEL: ("channels {}", "is channeled"),
    Verb.BURN: ("burns {}", "is burned"),
    Verb.PREDICT: ("predicts", "is predicted"),
    Verb.GAIN_POINTS: ("gains points", "earns points"),
    Verb.GAIN_XP: ("gains XP", "earns XP"),
    Verb.SPEND_XP: ("spends XP", "uses XP"),
    Verb.PLAY: ("plays {}", "is played"),
    Verb.CREATE: ("creates {}", "is created"),
    Verb.HIDE: ("hides {}", "is hidden"),
    Verb.CHOOSE: ("targets {}", "is targeted"),
    Verb.COUNTER: ("counters {}", "is countered"),
    Verb.MOVE: ("moves {}", "moves"),
    Verb.ATTACH: ("attaches {}", "becomes attached"),
    Verb.DAMAGE: ("deals damage to {}", "is dealt damage"),
    Verb.SHRINK: ("reduces the Might of {}", "is given minus Might"),
    Verb.MIGHT_REACHES: ("raises the Might of {}", "rises in Might"),
    Verb.PUT: ("puts {} elsewhere", "is put elsewhere"),
    Verb.LEAVE: ("changes the zone of {}", "changes zones"),
    Verb.ADD: ("adds resources", "is added"),
    Verb.PAY_POWER: ("pays Power", "is paid as Power"),
    Verb.ATTACK: ("attacks", "attacks"),
    Verb.DEFEND: ("defends", "defends"),
    Verb.CONQUER: ("conquers", "conquers"),
    Verb.HOLD: ("holds", "holds"),
    Verb.SHOWDOWN: ("begins a showdown", "begins a showdown"),
    Verb.COMBAT: ("begins a combat", "begins a combat"),
    Verb.TIE: ("ties a combat as the attacker", "ties a combat"),
    Verb.WIN_COMBAT: ("wins a combat", "wins a combat"),
    Verb.END_COMBAT: ("ends a combat", "was in a combat that ends"),
    Verb.BEGINNING_PHASE: ("starts a Beginning Phase", "starts a Beginning Phase"),
    Verb.CHANNEL_PHASE: ("starts a Channel Phase", "starts a Channel Phase"),
    Verb.DRAW_PHASE: ("starts a Draw Phase", "starts a Draw Phase"),
    Verb.MAIN_PHASE: ("starts a Main Phase", "starts a Main Phase"),
    Verb.END_OF_TURN: ("ends a turn", "ends a turn"),
}


def verb_name(verb: Verb) -> str:
    return verb.replace("_", " ")
