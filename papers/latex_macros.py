"""What each LaTeX command stands for. Symbols and accents come from pylatexenc's tables."""

import logging
import unicodedata
from functools import cache, lru_cache
from typing import Any


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Commands that only change how the text after them looks.
STYLES = _names(
    """emph text textbf textit textrm textsf textsc textsl texttt textup textmd textnormal mbox hbox
    fbox boxed underline uline ul hl mathbf mathit mathrm mathsf mathtt mathcal mathscr mathfrak
    mathnormal mathop mathbin mathrel mathord boldsymbol bm pmb bold boldmath operatorname
    ensuremath rm it bf sf tt sc sl em cal scr frak itshape bfseries scshape upshape slshape
    ttfamily sffamily rmfamily normalfont
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge
    displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits left right middle big Big
    bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm xspace relax protect noindent smash
    centering allowbreak nobreak nonumber ce mkbibemph mkbibitalic mkbibbold NoCaseChange
    underbrace overbrace stackrel overset underset substack num - / ! @"""
)
SPACES = _names("quad qquad par newline linebreak smallskip medskip bigskip item \\ , ; : >") | {
    " "
}
ACCENTS = _names("""' ` " ^ ~ = . b c d k r u v H hat tilde bar vec dot ddot check breve acute""")
WIDE_ACCENTS = {"widehat": "hat", "widetilde": "tilde", "overline": "bar"}
# As in TeX, these take the space after them: Stra\ss e.
LETTERS = _names("i j l L o O aa AA ae AE oe OE ss dh DH dj DJ th TH ng NG")
LITERAL_ARGUMENT = _names("url nolinkurl path doi href")

# Each argument is a numbered place; one that has no place is a colour, a length or a label.
TEMPLATES = {
    **dict.fromkeys(_names("cite citep citet citealp parencite textcite autocite"), (1, " [{0}]")),
    **dict.fromkeys(_names("color begin end label noopsort ding"), (1, "")),
    **dict.fromkeys(_names("hspace vspace phantom"), (1, " ")),
    **dict.fromkeys(_names("textcolor colorbox hyperlink"), (2, "{1}")),
    **dict.fromkeys(_names("footnote thanks"), (1, " ({0})")),
    **dict.fromkeys(_names("enquote mkbibquote"), (1, "“{0}”")),
    **dict.fromkeys(_names("ref eqref cref Cref autoref"), (1, "{0}")),
    **dict.fromkeys(_names("binom tbinom dbinom"), (2, "({0} choose {1})")),
    **dict.fromkeys(_names("SI qty"), (2, "{0} {1}")),
    "pmod": (1, " (mod {0})"),
}
FRACTIONS = _names("frac tfrac dfrac cfrac nicefrac sfrac")

_SYMBOLS = {
    **{name: name for name in "%&$#_{}"},
    **dict.fromkeys(("|", "Vert", "lVert", "rVert"), "‖"),
    **dict.fromkeys(("vert", "lvert", "rvert", "mid", "textbar"), "|"),
    **dict.fromkeys(("textbackslash", "backslash"), "\\"),
    **dict.fromkeys(("dots", "dotsc", "dotsb"), "…"),
    **{"textasciitilde": "~", "textasciicircum": "^", "textasciigrave": "`", "textunderscore": "_"},
    **{"textbraceleft": "{", "textbraceright": "}", "textless": "<", "textgreater": ">"},
    **{"lt": "<", "gt": ">", "ne": "≠", "neg": "¬", "lnot": "¬", "land": "∧", "lor": "∨"},
    **{"iff": "⇔", "implies": "⇒", "xrightarrow": "→", "colon": ":", "over": "/", "slash": "/"},
    **{"eps": "ε", "bmod": "mod", "intercal": "⊤", "eg": "e.g.", "ie": "i.e.", "etal": "et al."},
}


def symbol(name: str) -> str:
    """The text of a command without arguments. An author's own, such as \\method, is its name."""
    return _SYMBOLS.get(name) or convert(f"\\{name}") or name


def accent_mark(name: str) -> str:
    """The combining character that the accent command `name` puts on a letter."""
    return unicodedata.normalize("NFD", convert(f"\\{name}{{a}}"))[1:]


@lru_cache(maxsize=8192)
def convert(latex: str) -> str:
    """One command through pylatexenc, which is slow; "" if it has no plain text for it."""
    try:
        text = _converter().latex_to_text(latex).strip()
    except Exception:  # it raises errors of many kinds for a command that lacks its arguments
        return ""
    return "" if len(text) > 3 or "%" in text else text


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    # It warns of each command that lacks its arguments, which here is no news.
    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    return LatexNodes2Text()
