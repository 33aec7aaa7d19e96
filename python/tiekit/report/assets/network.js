// The nodes and ties of the page, and the ways to colour and search them.

// Okabe and Ito's colours, then Tol's: both sets are made for colour-blind readers.
const COLORS = [
  "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9",
  "#d55e00", "#332288", "#999933", "#882255", "#ddcc77",
];
const GREY = "#b4bac4";
const colorOf = (group) => COLORS[group - 1] ?? GREY;
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

class Network {
  constructor(view, communities) {
    Object.assign(this, view);
    this.nodes = upTo(this.labels.length);
    this.degree = this.scores[0].values;
    this.position = new Map(this.labels.map((label, node) => [label, node]));
    this.tiesAt = this.nodes.map(() => []);
    this.source.forEach((node, tie) => {
      this.tiesAt[node].push(tie);
      this.tiesAt[this.target[tie]].push(tie);
    });
    for (const score of this.scores) {
      score.style = ["betweenness", "pagerank"].includes(score.key) ? "percent" : "decimal";
    }
    const byCommunity = {
      name: "Community",
      group: this.community,
      sizes: communities.size,
      title: (group) => `Community ${group}`,
    };
    this.colorings = [byCommunity, ...this.columns.flatMap((column) => this.coloringBy(column))];
  }

  // A column can colour the map if a few values cover most of it. Groups count from 1.
  coloringBy({ name, values }) {
    const counts = new Map();
    for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.size < 2 || counts.size > Math.min(60, values.length / 2)) return [];
    const kinds = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
    return {
      name,
      group: values.map((value) => kinds.indexOf(value) + 1),
      sizes: kinds.map((kind) => counts.get(kind)),
      title: (group) => `${name}: ${kinds[group - 1]}`,
    };
  }

  otherEnd(tie, node) {
    return this.source[tie] === node ? this.target[tie] : this.source[tie];
  }

  byDegree(nodes) {
    return nodes.sort((a, b) => this.degree[b] - this.degree[a]);
  }

  // Whole labels come first, then their beginnings, their middles, and other columns.
  search(query) {
    this.plainLabels ??= this.labels.map(plain);
    this.plainColumns ??= this.nodes.map((node) =>
      plain(this.columns.map(({ values }) => values[node]).join("\n")),
    );
    const wanted = plain(query);
    const tiers = [[], [], [], []];
    this.plainLabels.forEach((label, node) => {
      const at = label.indexOf(wanted);
      if (at >= 0) tiers[label === wanted ? 0 : at === 0 ? 1 : 2].push(node);
      else if (this.plainColumns[node].includes(wanted)) tiers[3].push(node);
    });
    return tiers.flatMap((tier) => this.byDegree(tier));
  }
}
