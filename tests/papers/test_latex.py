import gzip
import re
import unicodedata
from itertools import islice

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers.latex import readable


@pytest.mark.parametrize(
    "text",
    [
        "50% faster R&D on snake_case and x^2",
        "It costs $5 and $10, or $5-$10 a run",
        "Set $HOME and $PATH, then pass --verbose",
        "About ~5 ms (~3 times less), or 3~5 times",
        "See https://example.org/~ann/a_b--c",
        "Labels {yes, no} where a<b and f''(x)>0",
    ],
)
def test_text_that_only_looks_like_latex_is_left_alone(text):
    assert readable(text) == text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"Schr\"odinger, Erd\H{o}s, Fran\c cois", "Schrödinger, Erdős, François"),
        (r"Mart\'{\i}n, {\L}ukasz, Stra\ss e", "Martín, Łukasz, Straße"),
        ("  hard\n  wrapped\x00 text ", "hard wrapped text"),
        (r"$a<b$ in 50\% of Q\&A", "a<b in 50% of Q&A"),
        (r"\href{https://a.org/~b\_c}{the code}", "the code (https://a.org/~b_c)"),
        (r"\url{https://a.org/~b_c%20d}", "https://a.org/~b_c%20d"),
        (r"\method is fast, as {\ours} and \sys{} are", "method is fast, as ours and sys are"),
        (r"\acs{LLM} agents", "acs LLM agents"),
        (r"\textbf{Net}work, {\em very} \textcolor{red}{fast}", "Network, very fast"),
        (r"CO$_2$, $10^{-6}$, $L_p$, $n^{1/3}$, $90^\circ$", "CO₂, 10⁻⁶, L_p, n^(1/3), 90°"),
        (r"$O(n\log n)$ and $\tilde{O}(\sqrt{nk})$", "O(n log n) and Õ(√(nk))"),
        (r"$\frac{a+b}{2}$ and $\frac{2}{3}n$", "(a+b)/2 and (2/3)n"),
        (r"${1 \over 10 \sqrt{rp}}$, ${a+b\over 2}n$", "1/(10 √(rp)), ((a+b)/2)n"),
        (r"$[\underline\sigma^2,\underline{x}]$", "[σ\u0332²,x\u0332]"),
        (r"$\underline{M}$ulti \underline{T}ask", "Multi Task"),
        (r"$\begin{aligned} &a=1 \\ &b=2\end{aligned}$ in R&D", "a=1 b=2 in R&D"),
        ("The $ k $-Rental of $ n $ cars", "The k-Rental of n cars"),
        (r"$x\in\mathbb{R}^d$, \(\alpha \le 1\)", "x∈ℝ^d, α ≤ 1"),
        (r"For $5 we get $2\times$ more", "For $5 we get 2× more"),
        (r"$\texttt{stop_sign}$", "stop_sign"),
        (r"``so''---pages 3--5, Figure~2", "“so”—pages 3–5, Figure 2"),
        (r"a$\unicode{x2013}$b \cite{key}", "a–b [key]"),
        (r"\textbf{never closed and \frac", "never closed and frac"),
    ],
)
def test_markup_becomes_text(source, expected):
    assert readable(source) == expected


def test_braces_in_bibtex_only_protect():
    assert readable("{Yes, No} in {BERT}", bibtex=True) == "Yes, No in BERT"


def test_endless_nesting_is_not_markup():
    assert readable("{" * 5000 + "word").endswith("word")


PIECES = [
    *"{}$^_~\\ []",
    *[
        r"\frac",
        r"\sqrt",
        r"\href",
        r"\url",
        r"\'",
        r"\c",
        r"\textbf",
        r"\(",
        r"\)",
        r"\unicode",
        r"\not",
        r"\left",
    ],
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_markup_swallows_the_words_after_it(markup):
    assert "last words" in readable(f"{markup} one two last words")


def test_no_word_of_real_abstracts_is_lost(real_data):
    commands = r"\\(?:(?:text)?color|begin|end|unicode|label|ding)(?:\[\w+\])?\{.*?\}|\\[a-zA-Z]+"
    with gzip.open(real_data / "arxiv" / "part-2.jsonl.gz") as file:
        abstracts = [orjson.loads(line)["abstract"] for line in islice(file, 5000)]
    for abstract in abstracts:
        if (text := readable(abstract)) != abstract:
            text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
            words = re.findall("[A-Za-z]{3,}", re.sub(commands, " ", abstract))
            assert [word for word in words if word not in text] == [], abstract
