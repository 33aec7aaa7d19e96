"""An organisation's e-mail: brokers, groups, next ties, whom to seed, and a picture in mail.png.

Usage: python organization_mail.py [MAIL.csv], with columns for the sender, recipient and date.
"""

import sys

import samples

import tiekit as tk

g = tk.read(sys.argv[1] if sys.argv[1:] else samples.mail(), directed=True)
brokers = tk.betweenness(g)
groups = tk.leiden(g, weight="count", seed=0)
past, future = g.split_time(sorted(g.edge_data["time"])[g.num_edges * 3 // 4])

print(g)
print("\nBrokers", g.top(brokers, 5), sep="\n")
print("\nGroups", tk.community_table(g, groups), sep="\n")
print("\nHow well ties could be foreseen", tk.links.evaluate(past, future), sep="\n")
print("\nNext ties", tk.links.top(g, "resource_allocation", 5), sep="\n")
print("\nWhom to seed", tk.spread.maximize(g, 4, weight="count", seed=0), sep="\n")
tk.plot.network(g, color=groups, size=brokers).savefig("mail.png")
