"""Tokens and sentences of English text.

The rules read a *sketch* of the text, with one byte for each character: printable ASCII stands for itself, and the
rest is reduced to the kinds below. An accent is merged into its letter, so every way to write a character splits alike.
"""

import numpy as np

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcmp, strchr, strlen

cpdef enum Kind:
    CAPITAL = 128
    LETTER
    ACCENT  # changes the character before it
    INVISIBLE  # belongs to the character before it, and changes nothing
    JOINER  # makes one emoji of its neighbours
    ELLIPSIS
    BULLET
    SYMBOL

cpdef enum Role:
    TITLE = 1  # keeps its full stop, which never ends a sentence
    ABBREVIATION = 2  # keeps its full stop
    BEFORE_NUMBER = 4  # keeps its full stop if a number follows
    PREFIX = 8  # keeps its hyphen
    OPENER = 16  # with a capital, it is likely to begin a sentence
    LINKER = 32  # is unlikely to end a sentence
    SPEECH = 64  # reports a quotation
    CLITIC = 128  # is split off, with its apostrophe
    CLIPPED = 256  # keeps an apostrophe before it
    FUSED = 512  # is two words, the first of three letters
    DOMAIN = 1024  # ends a host name

cdef enum:
    MARGIN = 8  # spaces on either side of a sketch, so that rules may look around without checking
    LONGEST_KEY = 12  # letters that fit in a key
    LONGEST_MAILBOX = 64


cdef struct Text:
    uint8_t* sketch
    int32_t* offsets  # where each byte of the sketch starts in the text
    int length
    int32_t* starts  # the tokens, as positions in the sketch
    int32_t* ends
    int count
    int line  # the first token of the last line that has one so far


cdef inline bint is_capital(uint8_t c) noexcept nogil:
    return c'A' <= c <= c'Z' or c == CAPITAL


cdef inline bint is_small(uint8_t c) noexcept nogil:
    return c'a' <= c <= c'z' or c == LETTER


cdef inline bint is_letter(uint8_t c) noexcept nogil:
    return is_small(c) or is_capital(c)


cdef inline bint is_digit(uint8_t c) noexcept nogil:
    return c'0' <= c <= c'9'


cdef inline bint is_alnum(uint8_t c) noexcept nogil:
    return is_letter(c) or is_digit(c)


cdef inline bint is_space(uint8_t c) noexcept nogil:
    return c <= c' '


cdef inline bint among(uint8_t c, const char* choices) noexcept nogil:
    return strchr(choices, c) != NULL


cdef inline int skip_alnum(const uint8_t* s, int i) noexcept nogil:
    while is_alnum(s[i]):
        i += 1
    return i


cdef inline bint begins(const uint8_t* s, const char* prefix) noexcept nogil:
    return memcmp(s, prefix, strlen(prefix)) == 0


cdef uint64_t key_of(const uint8_t* s, int start, int end) noexcept nogil:
    """A short ASCII word as a number, whatever its case; 0 for anything else."""
    cdef uint64_t key = 0
    cdef int i
    if end - start > LONGEST_KEY:
        return 0
    for i in range(start, end):
        if not c'a' <= s[i] | 32 <= c'z':
            return 0
        key = key << 5 | s[i] & 31
    return key


cdef int address_end(const uint8_t* s, int i) noexcept nogil:
    """The end of a web address that goes on at ``i``, without the punctuation after it."""
    cdef int end = i, depth = 0
    while not (is_space(s[i]) or s[i] > LETTER or among(s[i], '"<>[]') or (s[i] == c')' and depth == 0)):
        depth += (s[i] == c'(') - (s[i] == c')')
        i += 1
        if is_alnum(s[i - 1]) or among(s[i - 1], "/)="):
            end = i
    return end


cdef int mailbox_end(const uint8_t* s, int start) noexcept nogil:
    """The end of an e-mail address that begins at ``start``, or 0."""
    cdef int i = start
    while i - start < LONGEST_MAILBOX and (is_alnum(s[i]) or among(s[i], "._-+")):
        i += 1
    if s[i] != c'@' or not is_alnum(s[i + 1]):
        return 0
    i = skip_alnum(s, i + 1)
    while among(s[i], ".-") and is_alnum(s[i + 1]):
        i = skip_alnum(s, i + 1)
    return i


cdef inline bint is_stop(const Text* text, int token) noexcept nogil:
    cdef uint8_t c = text.sketch[text.starts[token]]
    return c == c'.' and not is_digit(text.sketch[text.starts[token] + 1]) or c == c'!' or c == c'?' or c == ELLIPSIS


cdef inline int line_breaks(const Text* text, int token) noexcept nogil:
    """How many line ends stand before a token that is not the first."""
    cdef int i, count = 0
    for i in range(text.ends[token - 1], text.starts[token]):
        count += (text.sketch[i] == c'\n') + 2 * (text.sketch[i] == c'\f')
    return count


cdef int widest_line(const Text* text, int token) noexcept nogil:
    """The length of the longest line from this token to the end of its paragraph."""
    cdef int widest = 0, line = token, breaks = 0
    while breaks < 2:
        token += 1
        breaks = line_breaks(text, token) if token < text.count else 2
        if breaks:
            widest = max(widest, text.ends[token - 1] - text.starts[line])
            line = token
    return widest


cdef bint begins_item(const Text* text, int token) noexcept nogil:
    """Whether a line begins with a bullet, a list number or a speaker's label."""
    cdef const uint8_t* s = text.sketch
    cdef int start = text.starts[token], end = skip_alnum(s, start)
    if end == start:
        return (s[start] == BULLET or among(s[start], "-*#")) and is_space(s[text.ends[token]])
    if is_digit(s[start]):
        return end - start <= 2 and among(s[end], ".)") and is_space(s[end + 1])
    return is_capital(s[start]) and s[end] == c':' and is_space(s[end + 1])


cdef bint may_number_item(const Text* text, int start) noexcept nogil:
    """Whether the token being read at ``start`` stands where the number of a list item or a section would."""
    if text.count == 0:
        return True
    cdef uint8_t before = text.sketch[text.starts[text.count - 1]]
    if before == c'.' or text.sketch[start - 1] != c'\n':
        return before == c'.'
    return text.sketch[start - 2] == c'\n' or before == c':' or begins_item(text, text.line)


cdef int citation_length(const Text* text, int token) noexcept nogil:
    """The number of tokens in a reference such as ``[12]`` that begins here, or 0."""
    if token + 2 >= text.count or text.sketch[text.starts[token]] != c'[':
        return 0
    return 3 * (is_digit(text.sketch[text.starts[token + 1]]) and text.sketch[text.starts[token + 2]] == c']')


cdef inline bint is_negation(const uint8_t* s, int i) noexcept nogil:
    return s[i] == c"'" and s[i - 1] | 32 == c'n' and s[i + 1] | 32 == c't' and not is_alnum(s[i + 2])


cdef inline bint closes(const Text* text, int token) noexcept nogil:
    cdef int start = text.starts[token]
    if among(text.sketch[start], ")]}"):
        return True
    return start == text.ends[token - 1] and among(text.sketch[start], "\"'*_")


cdef class Splitter:
    """Splits texts. ``roles`` maps lower-case words to ``Role`` flags; ``classify`` gives a character's sketch byte."""

    cdef uint64_t[::1] keys
    cdef int32_t[::1] roles
    cdef uint8_t[::1] kinds
    cdef object classify

    def __init__(self, dict roles, classify):
        entries = sorted({0: 0, **{key_of(word.encode(), 0, len(word)): roles[word] for word in roles}}.items())
        if entries[0][1]:
            raise ValueError(f"a word with a role must be at most {LONGEST_KEY} ASCII letters")
        self.keys = np.array([key for key, _ in entries], np.uint64)
        self.roles = np.array([role for _, role in entries], np.int32)
        self.kinds = np.zeros(0x110000, np.uint8)  # filled in as characters are met
        self.classify = classify

    def split(self, str source):
        """The words, their first characters, their ends, and the first word of each sentence."""
        cdef Py_ssize_t size = len(source) + 2 * MARGIN
        if size >= 2**31:
            raise ValueError("the text is too long")
        cdef int32_t* memory = <int32_t*>PyMem_Malloc(size * (4 * sizeof(int32_t) + 1))
        if memory == NULL:
            raise MemoryError
        cdef uint8_t* sketch = <uint8_t*>(memory + 4 * size) + MARGIN
        cdef Text text = Text(sketch, memory, 0, memory + size, memory + 2 * size, 0, 0)
        cdef int32_t* firsts = memory + 3 * size
        cdef int sentences, k
        try:
            self.draw(source, &text)
            with nogil:
                self.find_tokens(&text)
                sentences = self.find_sentences(&text, firsts)
                for k in range(text.count):
                    text.starts[k], text.ends[k] = text.offsets[text.starts[k]], text.offsets[text.ends[k]]
            return (
                tuple([source[text.starts[k]:text.ends[k]] for k in range(text.count)]),
                tuple([text.starts[k] for k in range(text.count)]),
                tuple([text.ends[k] for k in range(text.count)]),
                tuple([firsts[k] for k in range(sentences)]),
            )
        finally:
            PyMem_Free(memory)

    cdef draw(self, str source, Text* text):
        cdef uint8_t* s = text.sketch
        cdef uint8_t kind, previous = c' '
        cdef Py_UCS4 character
        cdef int length = 0, position = -1, k
        for k in range(MARGIN):
            s[-1 - k] = c' '
        for character in source:
            position += 1
            if self.kinds[<int>character] == 0:
                self.kinds[<int>character] = self.classify(character)
            kind = self.kinds[<int>character]
            if ACCENT <= kind <= JOINER:
                if kind == ACCENT and not is_space(s[length - 1]):
                    s[length - 1] = (
                        CAPITAL if is_capital(s[length - 1]) else LETTER if is_small(s[length - 1]) else SYMBOL
                    )
            elif not (previous == c'\r' and kind == c'\n' or previous == JOINER and kind == s[length - 1] == SYMBOL):
                s[length] = c'\n' if kind == c'\r' else kind
                text.offsets[length] = position
                length += 1
            previous = kind
        text.offsets[length] = position + 1
        text.length = length
        for k in range(MARGIN):
            s[length + k] = c' '

    cdef int role(self, const uint8_t* s, int start, int end) noexcept nogil:
        cdef uint64_t key = key_of(s, start, end)
        cdef Py_ssize_t low = 0, size = self.keys.shape[0], half
        while size > 1:
            half = size // 2
            low += half * (self.keys[low + half] <= key)
            size -= half
        return self.roles[low] if self.keys[low] == key else 0

    cdef inline int token_role(self, const Text* text, int token) noexcept nogil:
        return self.role(text.sketch, text.starts[token], text.ends[token]) if token < text.count else 0

    cdef void find_tokens(self, Text* text) noexcept nogil:
        cdef int i = 0
        while i < text.length:
            if is_space(text.sketch[i]):
                i += 1
                continue
            text.starts[text.count] = i
            i = self.word_end(text, i) if is_alnum(text.sketch[i]) else self.symbol_end(text.sketch, i)
            text.ends[text.count] = i
            if text.count and line_breaks(text, text.count):
                text.line = text.count
            text.count += 1

    cdef int word_end(self, const Text* text, int start) noexcept nogil:
        cdef const uint8_t* s = text.sketch
        cdef int end = skip_alnum(s, start), part = start, found
        if 5 <= end - start <= 6 and self.role(s, start, end) & FUSED:
            return start + 3
        if is_space(s[end]):
            return end
        if end - start == 1 and s[start] | 32 == c'n' and is_negation(s, end):
            return end + 2
        if begins(s + end, "://") or begins(s + start, "www.") or begins(s + start, "doi:"):
            return address_end(s, start)
        if found := mailbox_end(s, start):
            return found
        while is_alnum(s[end + 1]) and self.joins(s, start, part, end):
            part = end + 1
            end = skip_alnum(s, part)
        if is_negation(s, end) and end - start > 1:
            return end - 1
        if s[end] == c'/' and s[part - 1] == c'.' and part > start and self.role(s, part, end) & DOMAIN:
            return address_end(s, start)
        if begins(s + end, "(s)"):
            return end + 3
        return end + (s[end] == c'.' and s[end + 1] != c'.' and self.keeps_stop(text, start, part, end))

    cdef bint joins(self, const uint8_t* s, int start, int part, int i) noexcept nogil:
        """Whether the character at ``i``, between two runs of letters or digits, is inside the word at ``start``."""
        cdef bint numeric = is_digit(s[i - 1]) and is_digit(s[i + 1])
        cdef int end = skip_alnum(s, i + 1)
        if s[i] == c"'":
            if s[i - 1] == c'0' and s[i + 1] == c's':
                return True
            return not (is_negation(s, i) or self.role(s, i + 1, end) & CLITIC)
        if s[i] == c'-':
            return is_letter(s[i - 1]) and self.role(s, part, i) & PREFIX
        if s[i] == c'.':
            if numeric or self.role(s, i + 1, end) & DOMAIN:
                return True
            if i - part <= 2 and end - i <= 3 and is_letter(s[i - 1]) and is_letter(s[i + 1]):
                return end - i == 2 or s[end] == c'.'
            return is_small(s[i + 1]) and not self.role(s, part, i) & (TITLE | ABBREVIATION)
        if s[i] == c',':
            return numeric and is_digit(s[i + 2]) and is_digit(s[i + 3]) and not is_digit(s[i + 4])
        if s[i] == c'&':
            return is_capital(s[i - 1]) and is_capital(s[i + 1])
        return s[i] == c'_' or numeric and (s[i] == c':' or s[i] == c'/' and i - part <= 2)

    cdef bint keeps_stop(self, const Text* text, int start, int part, int end) noexcept nogil:
        """Whether the full stop at ``end`` belongs to the word, whose last run of letters begins at ``part``."""
        cdef const uint8_t* s = text.sketch
        cdef int role = self.role(s, start, end), following = end + 1
        while following < text.length and is_space(s[following]):
            following += 1
        if is_digit(s[start]):
            return end - part <= 2 and is_letter(s[following]) and may_number_item(text, start)
        if part > start:
            return s[part - 1] == c'.' and end - part <= 2 and not self.role(s, part, end) & DOMAIN
        if role & ABBREVIATION or role & TITLE and is_capital(s[start]):
            return True
        if role & BEFORE_NUMBER and is_digit(s[following]):
            return True
        if end - start > 1 or not is_capital(s[start]) or following == text.length:
            return False
        if s[start] == c'I' and not (text.count and is_capital(s[text.starts[text.count - 1]])):
            return False
        part = skip_alnum(s, following)
        return s[part] == c'.' or not self.role(s, following, part) & OPENER

    cdef int symbol_end(self, const uint8_t* s, int start) noexcept nogil:
        cdef uint8_t c = s[start]
        cdef int end = start + 1
        if c == c"'":
            end = skip_alnum(s, end)
            if self.role(s, start + 1, end) & (CLITIC | CLIPPED) and (s[end] != c"'" or not is_space(s[start - 1])):
                return end
            if end - start > 2 and is_digit(s[start + 2]) and (end - start == 3 or s[start + 3] == c's'):
                return start + 1 if s[end] == c"'" else end
            return start + 1 + (s[start + 1] == c"'" and not is_alnum(s[start + 2]))
        if is_space(s[start - 1]):
            if among(c, "#@") and is_letter(s[end]) or c == c'.' and is_digit(s[end]):
                return skip_alnum(s, end)
            if among(c, ":;") and among(s[end], "()") and is_space(s[end + 1]):
                return end + 1
        if c == c'!' or c == c'?':
            while s[end] == c'!' or s[end] == c'?':
                end += 1
        elif among(c, ".-*=_#`~"):
            while s[end] == c:
                end += 1
        return end

    cdef int find_sentences(self, const Text* text, int32_t* firsts) noexcept nogil:
        cdef int count = 0, token, breaks, line = 0, width = 0
        cdef int stop = -1  # the token that may end this sentence, while only closing marks have followed it
        cdef int cited = 0  # the token after the references that follow the stop
        cdef bint begin
        for token in range(text.count):
            breaks = line_breaks(text, token) if token else 2
            begin = breaks > 1
            if begin:
                width = widest_line(text, token)
            elif stop >= 0 and token >= cited:
                cited = token + citation_length(text, token)
                if cited == token and not closes(text, token):
                    begin = self.follows_stop(text, firsts[count - 1], stop, token)
                    stop = -1
            if breaks == 1 and not begin:
                begin = self.follows_line(text, line, token, width)
            if begin:
                firsts[count] = token
                count += 1
                stop = -1
            if breaks:
                line = token
            if token > firsts[count - 1] and (is_stop(text, token) or text.sketch[text.ends[token] - 1] == c'.'):
                stop = token
        return count

    cdef bint follows_stop(self, const Text* text, int first, int stop, int token) noexcept nogil:
        """Whether ``token`` begins a sentence after a stop or an abbreviation in the one that began at ``first``."""
        cdef const uint8_t* s = text.sketch
        cdef int start = text.starts[stop], end = text.ends[stop], word = token, k
        cdef uint8_t initial = s[text.starts[token]]
        if among(initial, ",;:") or is_stop(text, token):
            return False
        if among(initial, "\"'([") and token + 1 < text.count:
            word += 1
            initial = s[text.starts[word]]
        if not is_stop(text, stop):
            if end - start == 2 or self.role(s, start, end - 1) & TITLE or s[start] == c'e' and s[start + 1] == c'.':
                return False
            return is_capital(initial) and self.token_role(text, word) & OPENER and s[text.ends[word]] != c'.'
        if s[start] == ELLIPSIS or end - start > 1 and s[start] == c'.' or s[text.starts[stop - 1]] == c'.':
            return is_capital(initial) and (text.ends[word] - text.starts[word] > 1 or initial != c'I')
        if is_small(initial):  # only in text that is typed without capitals
            return token == stop + 1 and is_small(s[text.starts[first]])
        if token > stop + 1 and s[start] != c'.' and word == token:  # "Who?" Helen asked.
            for k in range(token + 1, min(token + 3, text.count)):
                if self.token_role(text, k) & SPEECH:
                    return False
        return is_capital(initial) or text.starts[token] > text.ends[token - 1]

    cdef bint follows_line(self, const Text* text, int line, int token, int width) noexcept nogil:
        """Whether a single line end before ``token`` was meant, and is not there because the text is wrapped."""
        cdef const uint8_t* s = text.sketch
        cdef int start = text.starts[token], end = start
        while not is_space(s[end]):
            end += 1
        cdef bint had_room = 4 * (text.ends[token - 1] - text.starts[line] + 1 + end - start) < 3 * width
        if begins_item(text, token):
            return had_room or begins_item(text, line) or s[text.starts[token - 1]] == c':'
        if not (had_room and is_capital(s[start]) and is_alnum(s[text.ends[token - 1] - 1])):
            return False
        if self.token_role(text, token - 1) & LINKER or s[start] == c'I' and text.ends[token] - start == 1:
            return False
        return self.token_role(text, token) & OPENER or begins_item(text, line)
