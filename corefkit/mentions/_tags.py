"""Classes of Penn Treebank tags, named-entity labels and function words."""

from corefkit.mentions._arrays import word_set

PROPER_NOUNS = word_set("NNP NNPS")
COMMON_NOUNS = word_set("NN NNS")
NOUNS = PROPER_NOUNS | COMMON_NOUNS
PRONOUNS = word_set("PRP PRP$")
VERBS = word_set("VB VBD VBG VBN VBP VBZ MD")
ADJECTIVES = word_set("JJ JJR JJS")
PUNCTUATION = word_set(", . : `` '' \" -LRB- -RRB- ( ) HYPH NFP")

UNTYPED_NAME = "NAME"
"""The label of a run of proper nouns, in a document that has no named entities."""
PERSON_LABELS = word_set("PERSON PER")
AMOUNT_LABELS = word_set("QUANTITY CARDINAL PERCENT")
NUMERIC_LABELS = AMOUNT_LABELS | word_set("DATE TIME MONEY ORDINAL")

ARTICLES = word_set("the a an")
BE = word_set("be am is are was were been being 'm 's 're")
