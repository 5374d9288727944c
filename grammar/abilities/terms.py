"""The game's closed vocabularies: zones, keywords, verbs, states and so on."""

from enum import StrEnum, auto


class Zone(StrEnum):
    """Where a selector looks. Players and bases have one so that they can be chosen too."""

    BOARD = auto()  # units and gear
    RUNES = auto()  # runes on the board
    LEGEND = auto()
    BATTLEFIELDS = auto()
    BASES = auto()
    FACEDOWN = auto()
    PLAYERS = auto()
    CHAIN = auto()
    HAND = auto()
    DECK = auto()
    RUNE_DECK = auto()
    TRASH = auto()
    CHAMPION = auto()
    BANISHMENT = auto()


class Word(StrEnum):
    """A keyword, spelt as on the cards."""

    ACCELERATE = "Accelerate"
    ACTION = "Action"
    AMBUSH = "Ambush"
    ASSAULT = "Assault"
    BACKLINE = "Backline"
    DEATHKNELL = "Deathknell"
    DEFLECT = "Deflect"
    DEPLOY = "Deploy"
    DISARM = "Disarm"
    EMPOWER = "Empower"
    EMPOWERED = "Empowered"
    EQUIP = "Equip"
    FLOW = "Flow"
    GANKING = "Ganking"
    HIDDEN = "Hidden"
    HUNT = "Hunt"
    LEGION = "Legion"
    LEVEL = "Level"
    QUICK_DRAW = "Quick-Draw"
    REACTION = "Reaction"
    REPEAT = "Repeat"
    SHIELD = "Shield"
    SHOW_OFF = "Show Off"
    TANK = "Tank"
    TEMPORARY = "Temporary"
    UNIQUE = "Unique"
    VISION = "Vision"
    WEAPONMASTER = "Weaponmaster"


class Verb(StrEnum):
    """Something that happens. Comments give an event's fields other than `what` and `who`.

    `what` is the object acted on, `who` the player responsible, `by` the spell or ability
    that did it together with that ability's source.
    """

    # Done to objects: these are also the verbs of `Act`.
    KILL = auto()  # also "dies". where: its location. cause: COMBAT for combat damage
    BANISH = auto()
    RECYCLE = auto()
    DISCARD = auto()
    DRAW = auto()  # one event for each card
    READY = auto()
    EXHAUST = auto()
    STUN = auto()
    BUFF = auto()
    SPEND_BUFF = auto()
    HEAL = auto()
    RECALL = auto()
    EMPOWER = auto()
    DISEMPOWER = auto()
    DETACH = auto()
    REVEAL = auto()
    LOOK = auto()
    # Done a number of times by a player: these, and DRAW, are the verbs of `Perform`.
    CHANNEL = auto()  # one event for each rune
    BURN = auto()  # one event for each card
    PREDICT = auto()
    GAIN_POINTS = auto()  # amount. cause: CONQUER or HOLD if it came from scoring
    GAIN_XP = auto()  # amount
    SPEND_XP = auto()  # amount
    # Only watched for.
    PLAY = auto()  # a card, token or activated ability. where. from_zones. origin: if hidden
    CREATE = auto()  # a token is put on the chain to be played
    HIDE = auto()  # where
    CHOOSE = auto()  # `what` is targeted. by: the chain item
    COUNTER = auto()
    MOVE = auto()  # origin, where
    ATTACH = auto()  # what: the gear. where: the unit
    DAMAGE = auto()  # amount. cause: COMBAT for combat damage. by: the unit, if one deals it
    SHRINK = auto()  # is given -[M]. amount
    MIGHT_REACHES = auto()  # Might rises to `On.threshold` or more; 5 is "becomes Mighty"
    PUT = auto()  # put or returned somewhere by `Put`. where: its location. from_zones, to_zone
    LEAVE = auto()  # any change of zone. from_zones, to_zone
    ADD = auto()
    PAY_POWER = auto()  # amount
    ATTACK = auto()  # where. Ask for `who` alone ("you attack") or `what` alone ("I attack")
    DEFEND = auto()  # as ATTACK
    CONQUER = auto()  # where. what: the player's units there
    HOLD = auto()  # as CONQUER
    SHOWDOWN = auto()  # begins. where
    COMBAT = auto()  # begins. where
    TIE = auto()  # who: the attacker. where
    WIN_COMBAT = auto()  # where. what: the winner's units there
    END_COMBAT = auto()  # where. what: the units that were in it
    BEGINNING_PHASE = auto()  # starts. who: the turn player
    CHANNEL_PHASE = auto()
    DRAW_PHASE = auto()
    MAIN_PHASE = auto()
    END_OF_TURN = auto()


class State(StrEnum):
    """Something that is simply true or false of an object."""

    READY = auto()
    EXHAUSTED = auto()
    BUFFED = auto()
    STUNNED = auto()
    DAMAGED = auto()
    EMPOWERED = auto()
    MIGHTY = auto()
    ATTACKING = auto()
    DEFENDING = auto()
    IN_COMBAT = auto()
    IN_SHOWDOWN = auto()
    ALONE = auto()
    ONE_ON_ONE = auto()
    EQUIPPED = auto()
    ATTACHED = auto()
    TOKEN = auto()
    CARD = auto()  # a Main Deck card: no token, rune or ability
    CHAMPION = auto()
    CHOSEN_CHAMPION = auto()
    ABILITY = auto()  # on the chain
    ACTIVATED = auto()  # an activated ability on the chain
    BASE = auto()
    OCCUPIED = auto()
    OPEN = auto()
    UNCONTROLLED = auto()
    NAMED = auto()  # has the name or tag that the source named with `Name`


class Stat(StrEnum):
    """A number that an object or a player has."""

    MIGHT = auto()
    MIGHT_BONUS = auto()
    ENERGY_COST = auto()
    POWER_COST = auto()
    ENERGY_SPENT = auto()  # what was really paid to play it
    DAMAGE = auto()
    BUFFS = auto()
    EMPOWERED = auto()  # how many times
    ASSAULT = auto()
    SHIELD = auto()
    POINTS = auto()
    POINTS_TO_WIN = auto()  # the Victory Score less the player's points
    XP = auto()
    TURNS = auto()  # the turns that the player has begun, this one included


class Op(StrEnum):
    LESS = "<"
    AT_MOST = "<="
    EXACTLY = "="
    AT_LEAST = ">="
    MORE = ">"


class Duration(StrEnum):
    THIS_TURN = auto()
    THIS_COMBAT = auto()
    FOREVER = auto()
    WHILE_SOURCE_STAYS = auto()  # "until I leave the board"
    WHILE_ATTACHED = auto()  # as long as the source stays attached to the same unit
    NEXT_CLEANUP = auto()  # "if this kills it": through the cleanup after this item resolves
    UNTIL_NEXT_TURN = auto()  # these three end as that turn or phase of yours starts
    UNTIL_NEXT_BEGINNING = auto()
    UNTIL_NEXT_ENDING = auto()
    THROUGH_NEXT_TURN = auto()  # "until the end of your next turn"


class Token(StrEnum):
    """The tokens that the rules define."""

    RECRUIT = "Recruit"
    SPRITE = "Sprite"
    SAND_SOLDIER = "Sand Soldier"
    MECH = "Mech"
    GOLD = "Gold"
    REFLECTION = "Reflection"
    BIRD = "Bird"
    BRUSH = "Brush"
    BARON_PIT = "Baron Pit"
    TENTACLE = "Tentacle"
    SHADOW_CLONE = "Shadow Clone"
    BOMB = "Bomb"
