"""Advise the busiest rater on which strangers to trust, and test how reliable that advice is.

Usage: python trust_network.py [RATINGS.csv], whose first columns are the rater, the rated and the
rating: above zero for trust, and below for distrust.
"""

import sys

import numpy as np
import samples

import tiekit as tk

g = tk.read(sys.argv[1] if sys.argv[1:] else samples.ratings(), directed=True, weight=2)
me, _ = g.top(tk.degree(g, direction="out"), 1)[0]
hops = tk.distances(g, me)
strangers = np.flatnonzero((hops > 1) & np.isfinite(hops))
ranked = g.labels[strangers[np.argsort(tk.trust.propagate(g, me).score[strangers])]]

print(g)
for advice, people in [("trust", ranked[::-1][:3]), ("avoid", ranked[:3])]:
    for person in people:
        print(f"{me} should {advice} {person}; TidalTrust {tk.trust.tidal(g, me, person):.1f}")

test = tk.trust.evaluate(g, samples=1000, seed=0)
print(f"Hidden signs: {test.accuracy:.1%} right, against {test.baseline:.1%} for always trusting")
