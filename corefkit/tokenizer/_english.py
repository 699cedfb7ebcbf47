"""The English words that the splitting rules treat specially. The lists were written for corefkit."""

from corefkit_ext.tokens import Role

_WORDS = {
    Role.TITLE: """mr mrs ms mx messrs mme mlle dr drs prof rev fr hon st mt ft gen col maj capt lt sgt cpl pvt adm cmdr
        gov sen rep pres supt insp det""",
    Role.ABBREVIATION: """etc vs cf viz al approx ca jr sr esq inc ltd corp co bros dept univ assn ave blvd rd jan feb
        apr aug sep sept oct nov dec tues thurs fri calif fla conn eds vols pp ibid yr yrs lbs oz govt""",
    Role.BEFORE_NUMBER: "no nos p c b d m fig figs vol ch sec art eq op mar jun jul est ext tel",
    Role.PREFIX: """anti bi co counter cross de e eco ex extra hyper inter intra macro micro mid mini mis multi neo non
        pan post pre pro proto pseudo quasi re semi socio sub super trans tri ultra un uh""",
    Role.OPENER: """a an the this that these those there here i you he she it we they my your his her its our their and
        but or so yet however then now today also still thus therefore meanwhile instead if when while although though
        because since as after before in on at for from with by to of during despite what who why how where which some
        many most all both each every no not one other such yes well oh do does did is are was were please let""",
    Role.LINKER: """a an the and or but of in on at to for from with by as than that is are was were called named
        titled""",
    Role.SPEECH: """said says asked asks cried shouted replied answered whispered exclaimed called yelled demanded
        muttered added wondered""",
    Role.CLITIC: "s m d re ve ll",
    Role.CLIPPED: "em til cause cuz tis twas",
    Role.FUSED: "cannot gonna wanna gotta outta lemme gimme",
    Role.DOMAIN: "com org net edu gov io uk info",
}


def roles() -> dict[str, int]:
    """Each word's roles, as flags."""
    flags: dict[str, int] = {}
    for role, words in _WORDS.items():
        for word in words.split():
            flags[word] = flags.get(word, 0) | int(role)
    return flags
