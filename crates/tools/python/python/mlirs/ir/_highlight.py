"""IR as coloured HTML, for notebooks."""

import html
import re

# Each colour can be read on white and on black.
_TOKENS = [
    ("#808080", r"//.*"),
    ("#2e8b57", r'"(?:[^"\\\n]|\\.)*"'),
    ("#1e80d0", r"[%^][\w$.#-]+"),
    ("#c07a00", r"@[\w$.-]+"),
    ("#14909a", r"[!#][\w$.]+|\b(?:[su]?i\d+|b?f\d\w*|index|tensor|memref|vector|complex|tuple)\b(?!\.)"),
    ("#b050c8", r"\b[A-Za-z_]\w*(?:\.\w+)+|\b(?:module|return|call)\b"),
    ("#d0553a", r"\b(?:0x[0-9A-Fa-f]+|\d+(?:\.\d*)?(?:[eE][+-]?\d+)?|true\b|false\b)"),
]
_TOKEN = re.compile("|".join(f"({pattern})" for _, pattern in _TOKENS) + r"|[<>&]")


def _markup(token: re.Match[str]) -> str:
    text = html.escape(token.group())
    return f'<span style="color:{_TOKENS[token.lastindex - 1][0]}">{text}</span>' if token.lastindex else text


def to_html(text: str) -> str:
    return f"<pre>{_TOKEN.sub(_markup, text)}</pre>"
