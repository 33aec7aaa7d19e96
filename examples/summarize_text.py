"""Summarise a text by its most central sentences: those that are like many other central ones.

Usage: python summarize_text.py [TEXT.txt [SENTENCES]], for English in UTF-8.
"""

import re
import sys
from pathlib import Path

import samples

import tiekit as tk

text = Path(sys.argv[1]).read_text("utf-8-sig") if sys.argv[1:] else samples.text().read()
length = int(sys.argv[2]) if sys.argv[2:] else 3
# A sentence ends at a blank line, or at a stop that no small letter follows.
pieces = re.split(r"\n\s*\n|(?<=[.!?])\s+(?![\sa-z])", text)
sentences = list(dict.fromkeys(" ".join(piece.split()) for piece in pieces if piece.strip()))

g = tk.extract.text_network(sentences, threshold=0.1, stop_words="english")
for position in sorted(g.top(tk.pagerank(g), length).labels):
    print(sentences[position])
