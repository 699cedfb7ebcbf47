from hypothesis import strategies as st

from corefkit import Document


def tokens(*entities):
    """Entities of one-token mentions, from their positions."""
    return [[(token, token + 1) for token in entity] for entity in entities]


def document(words, clusters, id="story", **layers):
    return Document(id, words.split(), clusters=clusters, **layers)


def with_text(text, words, character_clusters, id="story", **layers):
    starts, ends = [], []
    for word in words.split():
        starts.append(text.index(word, ends[-1] if ends else 0))
        ends.append(starts[-1] + len(word))
    clusters = [[(starts.index(start), ends.index(end) + 1) for start, end in each] for each in character_clusters]
    return document(words, clusters, id, text=text, char_starts=starts, char_ends=ends, **layers)


clusterings = st.dictionaries(st.integers(0, 14), st.integers(0, 4)).map(
    lambda homes: tokens(*([token for token in homes if homes[token] == home] for home in set(homes.values())))
)
