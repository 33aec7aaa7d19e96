// The map with its side panel, which shows the legend, a search's results, a group or a node.

const MOST_LISTED = 100;

class Explorer {
  constructor(network) {
    this.network = network;
    this.view = new View(network, (node) => (node === undefined ? this.clear() : this.showNode(node)));
    this.coloring = network.colorings[0];
    const { painter } = this.view;
    painter.sizeBy(network.scores[0]);
    this.offer("#size-by", network.scores, (score) => {
      painter.sizeBy(score);
      this.view.paint();
    });
    this.offer("#color-by", network.colorings, (coloring) => {
      this.coloring = coloring;
      painter.group = coloring.group;
      this.clear();
    });
    const search = find("#search");
    search.oninput = () => this.showMatches(search.value.trim());
    search.onkeydown = (event) => {
      if (event.key === "Enter" && search.value.trim()) find("#panel li .link")?.click();
    };
    find("#map").onkeydown = (event) => event.key === "Escape" && this.clear();
    this.view.showAll();
    this.showLegend();
  }

  offer(selector, choices, onChoice) {
    const select = find(selector);
    select.append(...choices.map(({ name }) => make("option", {}, name)));
    select.onchange = () => onChoice(choices[select.selectedIndex]);
  }

  fill(...parts) {
    find("#panel").replaceChildren(...parts);
    find("#panel").scrollTop = 0;
  }

  fillFocused(title, ...parts) {
    const back = link("← Whole network", () => {
      this.clear();
      this.view.showAll();
    });
    this.fill(back, make("h3", {}, title), ...parts);
  }

  // Lists the first of some items, each as a pair of a left and a right side.
  list(items, sidesOf = (sides) => sides) {
    const rows = items.slice(0, MOST_LISTED).map(sidesOf);
    if (items.length > MOST_LISTED) rows.push([`and ${whole(items.length - MOST_LISTED)} more`, ""]);
    const row = ([left, right]) => make("li", {}, left, make("span", {}, right));
    return make("ul", {}, ...rows.map(row));
  }

  nodeList(nodes) {
    return this.list(nodes, (node) => [this.nodeLink(node), counted(this.network.degree[node], "tie")]);
  }

  nodeLink(node) {
    return link(this.network.labels[node], () => this.showNode(node, true));
  }

  // A node that the page does not hold is plain text.
  labelLink(label) {
    const node = this.network.position.get(label);
    return node === undefined ? label : this.nodeLink(node);
  }

  groupLink(coloring, group, text = coloring.title(group)) {
    const button = link(text, () => this.showGroup(coloring, group));
    if (coloring === this.coloring) button.prepend(swatch(colorOf(group)));
    return button;
  }

  communityLink(group) {
    return group ? this.groupLink(this.network.colorings[0], group, `${group}`) : "none";
  }

  clear() {
    find("#search").value = "";
    this.showLegend();
    this.view.setFocus(null);
  }

  showLegend() {
    const { coloring, network } = this;
    const sizes = coloring.sizes.slice(0, COLORS.length);
    const rows = sizes.map((size, at) => [this.groupLink(coloring, at + 1), counted(size, "node")]);
    const total = coloring === network.colorings[0] ? network.total_nodes : network.nodes.length;
    const rest = sizes.reduce((left, size) => left - size, total);
    if (rest) rows.push([make("span", {}, swatch(GREY), "All others"), counted(rest, "node")]);
    const hints = ["Tied nodes are drawn near each other; the axes mean nothing."];
    if (network.side) hints.push("Circles are the first kind of node, and squares the second.");
    if (network.weight?.some((weight) => weight < 0)) hints.push("Red ties are negative.");
    if (network.directed) hints.push("Arrows show once few ties are in view.");
    this.fill(make("h3", {}, "Colours"), this.list(rows), make("p", { className: "hint" }, hints.join(" ")));
  }

  showMatches(query) {
    if (!query) return this.clear();
    const found = this.network.search(query);
    const among = this.network.complete ? "" : " among those on this page";
    const title = found.length ? `${counted(found.length, "node")} found` : "No node found";
    this.fillFocused(title + among, this.nodeList(found));
    // Typing does not wait for the map.
    this.view.painter.focus = { nodes: new Set(found) };
    this.view.moved();
  }

  showGroup(coloring, group) {
    const { network } = this;
    const members = network.byDegree(network.nodes.filter((node) => coloring.group[node] === group));
    const size = counted(members.length, "node") + (network.complete ? "" : " on this page");
    this.fillFocused(coloring.title(group), make("p", {}, size), this.nodeList(members));
    this.bringToView({ nodes: new Set(members) });
  }

  showNode(node, move = false) {
    const { network } = this;
    const facts = [
      ["Community", this.communityLink(network.community[node])],
      ...network.scores.map(({ name, values, style }) =>
        [name, (style === "percent" ? percent : number)(values[node])]),
      ...network.columns.map(({ name, values }) => [name, values[node]]).filter(([, text]) => text),
    ];
    const ties = network.tiesAt[node];
    const kinds = network.directed
      ? [
          ["Ties to", ties.filter((tie) => network.source[tie] === node)],
          ["Ties from", ties.filter((tie) => network.target[tie] === node)],
        ]
      : [["Tied to", ties]];
    const contacts = kinds.flatMap(([title, some]) => this.contacts(title, node, some));
    this.fillFocused(network.labels[node], this.list(facts), ...contacts);
    const focus = { node, nodes: new Set([node, ...ties.map((tie) => network.otherEnd(tie, node))]) };
    if (move) this.bringToView(focus);
    else this.view.setFocus(focus);
  }

  contacts(title, node, ties) {
    if (!ties.length) return [];
    const { network } = this;
    const other = (tie) => network.otherEnd(tie, node);
    const rank = (tie) => (network.weight ?? network.rows)?.[tie] ?? network.degree[other(tie)];
    const note = (tie) => {
      if (network.weight) return `weight ${number(rank(tie))}`;
      return network.rows ? counted(rank(tie), "row") : `has ${counted(rank(tie), "tie")}`;
    };
    const ordered = ties.toSorted((a, b) => rank(b) - rank(a));
    return [
      make("h3", {}, `${title} ${counted(ties.length, "node")}${network.all_ties ? "" : " on this page"}`),
      this.list(ordered, (tie) => [this.nodeLink(other(tie)), note(tie)]),
    ];
  }

  bringToView(focus) {
    this.view.setFocus(focus, true);
    find(".explorer").scrollIntoView({ block: "nearest" });
  }
}
