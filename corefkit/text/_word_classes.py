"""Words grouped by what they denote, so that the network can place those that its corpus lacks.

The lists were written for corefkit. People, animals and groups come from the lexicon of ``corefkit.mentions``.
"""

from functools import cache

from corefkit.mentions._lexicon import _table

_CLASSES = {
    "country": """afghanistan africa albania algeria america angola antarctica arabia argentina armenia asia australia
        austria azerbaijan bangladesh belarus belgium bolivia bosnia botswana brazil britain bulgaria burma cambodia
        cameroon canada chile china colombia congo croatia cuba cyprus czechoslovakia denmark ecuador egypt england
        estonia ethiopia europe fiji finland france germany ghana greece guatemala haiti holland honduras hungary
        iceland india indonesia iran iraq ireland israel italy jamaica japan kazakhstan kenya korea kuwait laos latvia
        lebanon liberia libya lithuania luxembourg madagascar malaysia mali malta mexico mongolia morocco mozambique
        myanmar namibia nepal netherlands nicaragua nigeria norway oman pakistan palestine panama paraguay persia peru
        philippines poland portugal prussia qatar romania russia rwanda scotland senegal serbia singapore slovakia
        slovenia somalia spain sudan sweden switzerland syria taiwan tanzania thailand tunisia turkey uganda uk ukraine
        uruguay usa uzbekistan venezuela vietnam wales yemen yugoslavia zambia zealand zimbabwe""",
    "region": """alabama alaska alberta arizona arkansas bavaria california carolina colorado connecticut cornwall
        dakota delaware florida hampshire hawaii idaho illinois indiana iowa kansas kentucky louisiana maine maryland
        massachusetts michigan minnesota mississippi missouri montana nebraska nevada normandy ohio oklahoma ontario
        oregon pennsylvania quebec queensland siberia sicily sussex tennessee texas utah vermont wisconsin wyoming
        yorkshire amsterdam angeles athens atlanta auckland baghdad baltimore bangkok barcelona beijing belfast berlin
        birmingham boston brisbane bristol brooklyn brussels budapest cairo cambridge chicago cleveland copenhagen
        dallas delhi denver detroit dubai dublin edinburgh frankfurt geneva glasgow hamburg helsinki hollywood houston
        istanbul jakarta jerusalem johannesburg kyoto lagos leeds lima lisbon liverpool london madrid manchester
        manhattan manila melbourne miami milan montreal moscow mumbai munich nairobi naples nashville orleans oslo
        ottawa oxford paris philadelphia pittsburgh prague rome seattle seoul shanghai stockholm sydney tehran tokyo
        toronto vancouver vegas venice vienna warsaw york zurich""",
    "place": """abbey airport alley apartment area arena attic avenue bakery balcony barn basement bathroom bay beach
        bedroom border bridge building cabin cafe camp campus canal canyon capital castle cathedral cave cellar cemetery
        chapel cinema city cliff clinic coast continent corridor cottage county courtyard desert district factory farm
        field forest fort garage garden gym hall harbor harbour highway hill home hospital hotel house hut inn island
        jungle kitchen lake lane library mall meadow monastery mountain museum neighborhood neighbourhood ocean orchard
        palace park peninsula planet pond port prison province pub region restaurant river road room sea shop shore
        square stadium station store street studio suburb supermarket temple theater theatre tower town tunnel valley
        village warehouse workshop yard zoo""",
    "time": """january february april june july august september october november december monday tuesday wednesday
        thursday friday saturday sunday afternoon autumn birthday century dawn day decade era evening fortnight hour
        midnight minute moment month morning night noon period season semester summer today tomorrow tonight week
        weekend winter year yesterday""",
    "event": """accident arrival attack auction battle birth campaign celebration ceremony championship competition
        concert conference contest crash crisis death debate disaster earthquake election exam exhibition expedition
        explosion festival flight flood funeral hurricane incident interview invasion investigation journey lecture
        marriage meeting merger murder parade race rebellion revolution riot robbery storm surgery tour tournament trial
        trip voyage war wedding""",
    "object": """aircraft bag ball basket battery bed bell bench bicycle bike blanket boat book bottle bowl box bus
        cable camera candle car card carpet chair clock coat coin computer cup curtain desk device dish door drawer
        dress engine envelope fence fork gift glove guitar gun hammer hat jacket jar kettle key keyboard knife ladder
        lamp laptop letter machine magazine map mirror motor necklace notebook oven package painting parcel passport pen
        pencil phone photo photograph piano pillow pipe plane plate pot printer pump radio ring robot rocket roof rope
        satellite screen sensor shelf ship shirt shoe sofa spoon statue suitcase sword table taxi telescope tent ticket
        tool towel toy tractor truck umbrella van vase vehicle violin wall wallet wheel window""",
    "substance": """acid air alcohol beer blood bread butter cake carbon cheese chocolate clay coal coffee concrete
        copper cotton cream dough dust flour food fuel gas gold honey ice ink iron juice leather meat metal milk mud oil
        oxygen pasta plastic rice salad salt sand sauce silver smoke snow soap soil soup steel sugar tea water wine
        wool""",
    "plant": "bamboo blossom bush cactus crop fern flower grass herb leaf moss oak pine shrub tree tulip vine weed",
    "group": """airbus amazon apple bbc boeing cia cnn disney facebook fbi fifa google honda ibm intel microsoft nasa
        nato nbc netflix nike nintendo nokia reuters samsung siemens sony tesla toyota twitter unesco volkswagen
        walmart""",
}


@cache
def noun_classes() -> dict[str, str]:
    """The class of each listed word in lower case: as it is, as a regular plural and as an abbreviation."""
    listed = _table("nouns.txt") | {word: name for name, words in _CLASSES.items() for word in words.split()}
    return {word + ending: name for ending in ("s", ".", "") for word, name in listed.items()}


def name_classes() -> dict[str, str]:
    """The gender of each common first name."""
    return _table("first_names.txt")
