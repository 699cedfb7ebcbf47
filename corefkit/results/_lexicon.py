"""The English word lists behind resolved text. They were written for corefkit, and all are in lower case."""

from corefkit.mentions._arrays import word_set

PERSONAL = word_set("he him his she her hers")
NEUTER = word_set("it its this that")
PLURAL = word_set("they them their theirs 'em these those")
REPLACEABLE = PERSONAL | NEUTER | PLURAL
"""Third-person pronouns. Reflexives are missing because no name can stand in for one."""
DEICTIC = word_set("i me my mine we us our ours you your yours thou thee thy thine ye y'all")
"""Pronouns whose meaning depends on who is speaking."""
REFLEXIVE = word_set("myself ourselves yourself yourselves thyself himself herself itself themselves themself oneself")
RELATIVE = word_set("who whom whose which that where when why whereby wherein")
PRONOUNS = REPLACEABLE | DEICTIC | REFLEXIVE | RELATIVE | word_set("one there here then what 's")
POSSESSIVE = word_set("his hers its their theirs")
SUBJECTS = word_set("i we you he she they who")

_INDEFINITE_PRONOUNS = word_set("""
    none nobody nothing everybody everyone everything anybody anyone anything somebody someone something""")
QUANTIFIERS = _INDEFINITE_PRONOUNS | word_set(
    "every each no any either neither whoever whatever whichever what which few"
)
"""A pronoun that refers to a phrase starting with one of these is a variable, which has no name."""
INDEFINITE = {
    ("a", "lot", "of"): "the",
    ("a", "number", "of"): "the",
    ("a", "couple", "of"): "the",
    ("a", "few"): "the",
    ("a", "certain"): "the",
    ("lots", "of"): "the",
    ("such", "a"): "the",
    ("such", "an"): "the",
    ("a",): "the",
    ("an",): "the",
    ("one",): "the",
    ("some",): "the",
    ("several",): "the",
    ("many",): "the",
    ("another",): "the other",
}
"""How a first mention opens, longest first, and how a later one does."""
PLURAL_DETERMINERS = word_set("these those both several many")
NUMBERS = word_set("""
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety dozen hundred thousand million billion""")
PLURAL_NOUNS = word_set("""
    people police cattle clergy folk poultry livestock men women children feet teeth geese mice lice oxen sheep deer
    fish aircraft data media criteria phenomena bacteria fungi alumni cacti larvae personnel staff""")
SINGULAR_IN_S = word_set("""
    news series species lens gas physics politics economics mathematics james charles jones miles giles jules agnes
    frances carlos marcos hans lars niels mars rhys williams davies evans hughes adams edwards roberts""")
COMMON_NOUNS = word_set("""
    water food bread milk coffee tea wine rain snow smoke fire ice oil gold money music art time life love work power
    energy research science history technology software traffic trade health sleep light air land sugar salt rice""")
NOUNS_IN_DISGUISE = word_set("""
    family assembly supply ally reply monopoly anomaly butterfly belly jelly rally lily thing king ring spring string
    wing morning evening building meeting painting wedding ceiling sibling
    clothing housing training pudding bed shed sled seed weed speed need feed breed creed deed greed steed""")
"""Nouns that end like an adverb or a form of a verb."""
NATIONALITIES = word_set("""
    french dutch greek german roman swiss thai czech welsh irish english british scottish spanish swedish danish polish
    finnish turkish jewish arab muslim catholic soviet american african european korean mexican cuban latin israeli
    iraqi pakistani chinese japanese portuguese vietnamese italian russian indian canadian australian brazilian
    egyptian asian christian victorian iranian nigerian norwegian ukrainian austrian belgian hungarian syrian""")
ADJECTIVES = word_set("""
    good bad big small large little long short tall thin fat old young new high low hot cold warm cool dark bright
    red green blue black white brown grey gray yellow rich poor happy sad angry glad proud safe free busy quiet loud
    kind nice fine strong weak heavy soft hard slow quick fresh wild local senior junior former other last first next
    early late great real sure sick ill alive dead alone awake asleep afraid ready right wrong guilty rude clever
    modern ancient tiny huge deep wide narrow clean dirty empty full cheap friendly lonely lovely elderly ugly tight""")
ADVERBS = word_set("""
    not n't never always often also just already still ever even soon now then here there again too away yet once twice
    today tomorrow tonight yesterday sometimes seldom almost so anyway instead forever later somewhere anywhere
    everywhere abroad upstairs downstairs aside well much more""")

MODALS = word_set("will would shall should can could may might must cannot wo ca 'll 'd ought")
COPULAS = word_set("is are was were am be been being 's 're 'm")
SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does"}
PAST = word_set("""
    ate became began bit blew broke came chose drank drew drove fell flew forgave forgot froze gave grew hid knew lay
    ran rang rode rose sang sank saw shook spoke stole swam swore threw took tore went woke wore wrote withdrew""")
"""Irregular past tenses that are not participles as well."""
PARTICIPLES = word_set("""
    been become begun bent bitten blown born bought broken brought built burnt caught chosen come dealt done drawn
    driven drunk dug eaten fallen fed felt fled flown forgiven forgotten fought found frozen given gone got gotten
    grown had heard held hidden hung kept known laid led left lent lit lost made meant met paid ridden risen run rung
    said seen sent shaken shone shot shown slept sold sought spent spoken sat stolen stood struck stuck sung sunk
    swept sworn swum taken taught thought thrown told torn understood withdrawn woken won worn written""")
UNCHANGING = word_set("bet burst cast cost cut hit hurt let put quit read set shut split spread")
"""Verbs whose past is spelled like their present."""
ALWAYS_PERFECT = word_set("""
    been got gotten had become come gone arrived happened fallen risen grown died left stopped started begun changed
    seemed appeared disappeared vanished remained existed occurred failed rained decided tried sunk""")
"""Participles after which 's is "has"."""
STATES = word_set("""
    tired married worried bored excited interested pleased scared frightened annoyed surprised confused embarrassed
    disappointed satisfied determined convinced concerned engaged divorced retired related supposed allowed expected
    required based located involved dressed exhausted injured prepared qualified talented drunk stuck born done known
    called named considered used delighted ashamed amazed shocked thrilled obsessed committed scheduled
    loved liked respected admired trusted needed wanted employed trained educated amused relieved depressed""")
"""Participles after which 's is "is"."""
VERBS = word_set("""
    go come get make take give know think see want like love need say tell ask feel leave keep begin seem bring buy
    sell eat drink sing speak write believe understand decide agree stay wait sit live die grow lose win pay meet learn
    find hear try do be have carry bake enjoy prefer choose send become""")
"""Common verbs that are seldom nouns."""
BARE_INFINITIVES = VERBS | word_set(
    "cry laugh smile dance run walk work sleep play talk fall move stop pass finish look"
)
CAUSATIVES = word_set("""
    let lets letting make makes made making help helps helped helping see sees saw seen hear hears heard watch watches
    watched""")
GIVING = word_set("""
    give gives gave given giving hand hands handed offer offers offered lend lends lent owe owes owed wish wishes
    wished teach teaches taught send sends sent elected crowned""")
ESCORTING = word_set("""
    take takes took taken taking drive drives drove driven walk walks walked bring brings brought send sends sent call
    calls called pay pays paid want wants wanted welcome welcomed follow followed carry carried get got hold held""")
"""Verbs after which "her home" and "her back" are not noun phrases."""
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
TIMES = WEEKDAYS | word_set("night week month year morning evening summer winter spring autumn time")
ATTITUDES = word_set("loved liked hated feared preferred enjoyed studied wanted needed")
"""Past tenses whose bare object is a kind of thing, and not some particular ones."""

_CLOSED_CLASSES = {
    "DT": word_set(
        "the a an this that these those some any no every each another all both either neither several many"
    ),
    "IN": word_set("""
        of in on at by for with from into onto upon about above below under over between among through during without
        within against across along around behind beside beyond near toward towards after before since until till
        because although though while if unless whether as than like despite outside inside up down off out"""),
    "TO": word_set("to"),
    "CC": word_set("and or but nor &"),
    "MD": MODALS,
    "VBZ": word_set("is has does"),
    "VBP": word_set("are am have do 're 've 'm"),
    "VBD": word_set("was were had did"),
    "WP": RELATIVE - {"that"} | {"what", "how"},
    "PRP": word_set("i me we us you he him she it they them mine ours yours hers theirs")
    | REFLEXIVE
    | _INDEFINITE_PRONOUNS,
    "PRP$": word_set("my our your his her its their"),
    "CD": NUMBERS | {"one"},
    "RB": ADVERBS,
}
FUNCTION_WORD_TAGS = {word: tag for tag, words in _CLOSED_CLASSES.items() for word in words}
