"""Prefixes, which give every feature a further copy for each value of an attribute."""

from dataclasses import dataclass

from corefkit.errors import SettingsError
from corefkit.features._feature import Feature, Features
from corefkit.features._mention import MentionFeature
from corefkit.features._pair import PairFeature, call_name, of_anaphor

MAX_VALUES = 1024
MAX_PAIRED_VALUES = 32


@dataclass(frozen=True, repr=False)
class Prefix(Feature):
    """Made by :func:`prefix` and :func:`pair_prefix`, and added to a set of features like any other."""

    _kind = "prefix"
    feature: MentionFeature
    paired: bool

    @property
    def name(self) -> str:
        return call_name("pair_prefix" if self.paired else "prefix", self.feature)

    @property
    def _limit(self) -> int:
        """How many values get copies."""
        return MAX_PAIRED_VALUES if self.paired else MAX_VALUES


def prefix(feature: MentionFeature) -> Prefix:
    """Copy every feature for the resolved mention's value, as in ``nominal-head_match=true``.

    The 1,024 commonest values get copies.
    """
    return Prefix(feature, False)


def pair_prefix(feature: MentionFeature) -> Prefix:
    """Copy every feature for the two mentions' values, anaphor first, as in ``6+6-head_match=true``.

    A mention that starts an entity takes its own value alone. The 32 commonest values get copies. For linear scorers.
    """
    return Prefix(feature, True)


def spell_out_prefixes(features: Features) -> Features:
    """The same features with each prefix written as plain products, for scorers that have no columns for prefixes."""
    prefixes = [feature for feature in features if isinstance(feature, Prefix)]
    spelled = features - Features(prefixes)
    for each in prefixes:
        if each.paired:
            raise SettingsError(
                f"{each.name} depends on both mentions, so a network's layer could not be factorised: use a Linear "
                f"scorer, or add cross({each.feature.name}) and let the network learn the conjunctions"
            )
        for feature in features:
            if isinstance(feature, MentionFeature):
                spelled += each.feature * feature
            elif isinstance(feature, PairFeature):
                spelled += of_anaphor(each.feature) * feature
    return spelled
