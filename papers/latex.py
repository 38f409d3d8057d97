"""LaTeX to readable text, with nothing lost.

Abstracts are only half LaTeX: "50%", "R&D", "~5 ms" and "$10" mean what they say. A TeX parser
drops all of those, so this one acts only on what is plainly markup and keeps the rest.
"""

import re

from papers import latex_macros as macros
from papers.text import one_line

_TOKEN = re.compile(
    r"\\(?P<command>[a-zA-Z]+|.)|(?P<url>(?:https?://|www\.)(?:\\[_%&#~]|[^\s{}\\$])+)"
    r"|``|''|-{2,}|\$\$?|[{}^_~&]"
)
_MATH = re.compile(r"((?:\\.|[^$\\])+)\$")
_NOT_PROSE = re.compile(r"\\[a-zA-Z]+|\{[^{}]*\}")
_PROSE = re.compile(r"\b[A-Za-z]{2,},? [a-z]{2,},? [a-z]{2,}\b|[a-z]{3}\. [A-Z]")
_LITERAL_ARGUMENT = re.compile(r" ?\{([^{}]*)\}")
_OPTION = re.compile(r"\*?(?:\[([^\[\]]{0,80})\])?")
# What needs no brackets: in a script any one word, in a fraction or root one number or symbol.
_ONE_WORD = re.compile(r"[\w.\u0300-\u036f]*|.|\([^()]*\)")
_ONE_TERM = re.compile(r"√?(?:[\d.]*|.)(?:[\u0300-\u036f⁰-₎¹²³]|_\w++)*|\([^()]*\)")
_FACTOR = re.compile(r" ?(?:[^\W_]|[(^]|\\(?:log|ln|sqrt|sum|frac|left))")
_ONE_SYMBOL = re.compile(r" ?(?:\{(?:\\[a-z]+|\w)\}|\\[a-z]++|[^\W\d])(?![A-Za-z{]|$)")
_SCRIPT_CHARACTERS = "0123456789+-−=()"
_SCRIPTS = {
    "^": str.maketrans(_SCRIPT_CHARACTERS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾"),
    "_": str.maketrans(_SCRIPT_CHARACTERS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"),
}
_RAISED_ALREADY = {"∘": "°", "′": "′", "*": "*", "∗": "*", "†": "†", "®": "®", "™": "™"}


def readable(text: str, *, bibtex: bool = False) -> str:
    """`text` on one line without markup. In `bibtex`, bare braces only ever protect capitals."""
    text = one_line(text)
    if not any(sign in text for sign in ("\\", "$", "{", "~", "--", "``")):
        return text
    try:
        return one_line(_Reader(text, bibtex).read())
    except RecursionError:  # hundreds of open braces are not markup
        return text


def unescaped(url: str) -> str:
    """A link or an id without the backslashes and braces that protect its signs from TeX."""
    return re.sub(r"\{\\([_%&#~])\}|\\([_%&#~$])(?:\{\})?", r"\1\2", url)


def _is_math(body: str, after: str) -> bool:
    """Whether the text between two dollar signs is a formula, and not that between two prices."""
    if _PROSE.search(_NOT_PROSE.sub("|", body)):
        return False
    if re.search(r"\\[a-zA-Z]", body) or body[0] == " ":
        return True
    if body[0].isdigit() and after.isdigit():
        return bool(re.search(r"[\^_{]", body))
    return not (body[-1] == " " and (after.isalnum() or after == "\\"))


def _grouped(text: str, simple: re.Pattern[str] = _ONE_TERM) -> str:
    return text if len(text) < 80 and simple.fullmatch(text) else f"({text})"


def _script(sign: str, text: str) -> str:
    if sign == "^" and text in _RAISED_ALREADY:
        return _RAISED_ALREADY[text]
    if not text.strip(_SCRIPT_CHARACTERS):
        return text.translate(_SCRIPTS[sign])
    return sign + _grouped(text, _ONE_WORD)


class _Reader:
    def __init__(self, text: str, bibtex: bool, math: bool = False) -> None:
        self.text, self.bibtex, self.math = text, bibtex, math
        self.at = 0
        self.in_quotes = False
        self.is_aligned = False  # then & only lines things up; in a matrix it parts cells

    def read(self, in_group: bool = False) -> str:
        parts: list[str] = []
        while token := _TOKEN.search(self.text, self.at):
            parts.append(self.text[self.at : token.start()])
            self.at = token.end()
            if in_group and token[0] == "}":
                return "".join(parts)
            if token["command"] == "over" and self.math:
                above, below = "".join(parts).strip(), self.read(in_group).strip()
                return self.fraction(above, below)
            parts.append(self.token(token))
        parts.append(self.text[self.at :])
        self.at = len(self.text)
        return "".join(parts)

    def token(self, token: re.Match[str]) -> str:
        sign, start = token[0], token.start()
        before, after = self.text[start - 1 : start], self.text[self.at : self.at + 1]
        if token["command"]:
            return self.command(token["command"], before)
        if token["url"]:
            return unescaped(sign)
        if sign == "{":
            group = self.read(in_group=True)
            source = self.text[start : self.at]
            is_set = ", " in source and "\\" not in source and not (self.bibtex or self.math)
            return source if is_set and not _PROSE.search(source.replace(",", ";")) else group
        if sign[0] == "$":
            return self.dollars(sign)
        if sign in _SCRIPTS and (self.math or after == "{"):
            text = _script(sign, self.argument()) if after else sign
            return self.apart(text) if after in ("{", "\\") else text
        if sign == "&":
            return " " if self.is_aligned and self.math else sign
        if sign == "~":  # a tie between words, or else "about"
            is_range = before.isdigit() and after.isdigit()
            is_tie = before not in " ([=<>:/~" and after not in " " and not is_range
            return " " if is_tie or self.math else sign
        if sign == "``" or (sign == "''" and self.in_quotes and not self.math):
            self.in_quotes = sign == "``"
            return "“" if self.in_quotes else "”"
        if sign == "--":  # --flag and --> are not dashes
            return sign if (before in " (" and after.isalpha()) or after == ">" else "–"
        return "—" if sign == "---" else sign

    def dollars(self, sign: str) -> str:
        span = _MATH.match(self.text, self.at)
        if not span:
            return sign
        body, after = span[1], self.text[span.end() : span.end() + 1]
        if not _is_math(body, after):
            return sign
        self.at = span.end() + (sign == "$$" and after == "$")
        text = _Reader(body, self.bibtex, math=True).read()
        return text.rstrip() if after and after in "-,.;:)" else text

    def argument(self) -> str:
        self.skip(" ")
        if self.skip("{"):
            return self.read(in_group=True).strip()
        if self.text.startswith("}", self.at):
            return ""
        if (token := _TOKEN.match(self.text, self.at)) and (name := token["command"]):
            self.at = token.end()
            text = self.command(name, " ")
            return self.argument() if name in macros.STYLES else text.strip()
        self.at += 1
        return self.text[self.at - 1 : self.at]

    def skip(self, text: str) -> bool:
        found = self.text.startswith(text, self.at)
        self.at += found * len(text)
        return found

    def option(self) -> str:
        option = _OPTION.match(self.text, self.at)
        assert option  # all of the pattern is optional
        self.at = option.end()
        return _Reader(option[1] or "", self.bibtex, self.math).read()

    def apart(self, text: str) -> str:
        """Keep a word that came from markup from running into the letters after it."""
        runs_on = text[-1:].isascii() and text[-1:].isalpha()
        return f"{text} " if runs_on and self.text[self.at : self.at + 1].isalpha() else text

    def command(self, name: str, before: str) -> str:
        if name in "()[]":
            self.math = name in "(["
            return " " if name in "[]" else ""
        if name == "begin":
            self.is_aligned = self.text.startswith(("{align", "{split", "{cases"), self.at)
        # On one symbol among others the line is notation; elsewhere it spells out an acronym.
        if name == "underline" and self.math and _ONE_SYMBOL.match(self.text, self.at):
            return self.argument() + "\N{COMBINING LOW LINE}"
        if name in macros.STYLES:
            if name in ("left", "right"):
                self.skip(".")
            elif name.isalpha() and before == "{":
                self.skip(" ")
            return ""
        if name in macros.SPACES:
            return " "
        if name in macros.LITERAL_ARGUMENT and (
            link := _LITERAL_ARGUMENT.match(self.text, self.at)
        ):
            self.at = link.end()
            url = unescaped(link[1])
            label = self.argument() if name == "href" and self.text.startswith("{", self.at) else ""
            return url if label in url else f"{label} ({url})"
        if (accent := macros.WIDE_ACCENTS.get(name, name)) in macros.ACCENTS:
            return self.accent(accent, before)
        if self.text[self.at : self.at + 1] in ("{", "[", "*") or self.math:
            text = self.with_arguments(name, before)
            if text is not None:
                return text
        return self.symbol(name, before)

    def with_arguments(self, name: str, before: str) -> str | None:
        if name in macros.TEMPLATES:
            count, template = macros.TEMPLATES[name]
            option = self.option()
            text = template.format(*(self.argument() for _ in range(count)))
            text = text.lstrip() if before == "(" else text
            return f"{text} ({option})" if option and "cite" in name else text
        if name in macros.FRACTIONS:
            return self.fraction(self.argument(), self.argument())
        if name == "sqrt":
            return self.apart(f"{_script('^', self.option())}√{_grouped(self.argument())}")
        if name in ("textsuperscript", "textsubscript"):
            return _script("^" if name == "textsuperscript" else "_", self.argument())
        if name in ("mathbb", "Bbb", "mathds"):
            letters = self.argument()
            return (
                macros.convert(f"\\mathbb{{{letters}}}")
                if re.fullmatch("[A-Z]", letters)
                else letters
            )
        if name == "not":
            return self.argument() + "\N{COMBINING LONG SOLIDUS OVERLAY}"
        if name == "unicode":  # MathJax's, which arXiv recommends for dashes
            code = self.argument()
            return chr(int(code[1:], 16)) if re.fullmatch("x[0-9a-fA-F]{2,5}", code) else code
        return None

    def fraction(self, above: str, below: str) -> str:
        text = f"{_grouped(above)}/{_grouped(below)}"
        return f"({text})" if _FACTOR.match(self.text, self.at) else text

    def accent(self, name: str, before: str) -> str:
        has_braces = self.text.startswith("{", self.at)
        if name.isalpha() and len(name) == 1 and not has_braces and (self.math or before == " "):
            return name  # more likely the author's own \k than an accent
        base = self.argument().replace("ı", "i").replace("ȷ", "j")
        if not base[:1].isalpha():
            return (name if not name.isalpha() else "") + base
        return base[0] + macros.accent_mark(name) + base[1:]

    def symbol(self, name: str, before: str) -> str:
        text = macros.symbol(name)
        is_word = len(text) > 1 and text.isalpha()
        # x\in X needs its space only to end the command.
        is_tight = self.math and name.isalpha() and not text.isalpha() and before != " "
        if name in macros.LETTERS or is_tight:
            self.skip(" ")
        elif is_word and not self.skip("{}") and self.text.startswith(("{", "\\"), self.at):
            text += "" if self.text.startswith(("\\ ", "\\,"), self.at) else " "
        return f" {text}" if is_word and (before.isalnum() or before == "}") else text
