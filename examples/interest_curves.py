"""Find where and when interest in a new item falls behind that in the past item most like it.

Usage: python interest_curves.py [ATTRIBUTES.csv QUERIES.csv NEW_ITEM]. ATTRIBUTES has the columns
item and attribute. QUERIES has item, region, period and count; periods are evenly spaced numbers
or ISO dates.
"""

import sys

import pandas as pd
import samples

import tiekit as tk

BEHIND = 0.8  # The ratio of the new item's share to the old one's below which it is listed.

attributes_file, queries_file, new = sys.argv[1:] or (*samples.films(), "Orbit II")
attributes = pd.read_csv(attributes_file, dtype=str, keep_default_na=False)
queries = pd.read_csv(queries_file, dtype={"item": str, "region": str}, keep_default_na=False)
if not pd.api.types.is_numeric_dtype(queries["period"]):
    queries["period"] = pd.to_datetime(queries["period"], format="ISO8601")

g = tk.Graph.from_edges(
    list(zip(attributes["item"], "has " + attributes["attribute"], strict=True))
)
launch = queries.groupby("item")["period"].min()
if new not in launch:
    sys.exit(f"there are no queries for {new!r}")
earlier = [item for item in launch.index[launch < launch[new]] if item in g]
if not earlier:
    sys.exit(f"no item with attributes came before {new!r}")
likeness = tk.links.score(g, [(new, item) for item in earlier], "jaccard")
old = earlier[likeness.argmax()]
print(f"{new} is most like {old} (Jaccard {likeness.max():.2f})")

# Compare the periods since launch that both have had, as shares of each item's queries in them.
queries["step"] = queries["period"].rank(method="dense").astype(int)
queries["step"] -= queries.groupby("item")["step"].transform("min") - 1
both = queries[queries["item"].isin([old, new])]
both = both[both["step"] <= both.groupby("item")["step"].max().min()]
counts = both.pivot_table("count", ["region", "step"], "item", aggfunc="sum", fill_value=0)
shares = counts / counts.sum()

for (region, step), share in shares[shares[new] < BEHIND * shares[old]].iterrows():
    print(f"{region}, period {step}: {share[new]:.1%} of its queries, against {share[old]:.1%}")
