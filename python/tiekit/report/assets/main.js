// Fills each section of the page from the findings.

function showFigures({ headlines, read }) {
  const card = ({ name, value, meaning }) =>
    make("div", { className: "card" }, make("strong", {}, value), name, make("p", {}, meaning));
  find(".cards").append(...headlines.map(card));
  find("#read ul").append(...read.map((line) => make("li", {}, line)));
}

function showNotes(section, notes) {
  find(`${section} .notes`).textContent = notes.join(" ");
}

function showNodes(network, explorer) {
  showNotes("#nodes", [
    "Click a heading to sort by it, or a node to see it on the map.",
    network.complete ? "" : `Only the ${whole(network.nodes.length)} nodes on the map are listed.`,
  ]);
  const { scores } = network;
  const columns = [
    { name: "Node", values: network.labels, show: (_, node) => explorer.nodeLink(node) },
    {
      name: "Community",
      values: network.community.map((group) => group || network.total_nodes),
      rising: true,
      show: (_, node) => explorer.communityLink(network.community[node]),
    },
  ];
  if (network.side) {
    columns.push({ name: "Kind", values: network.side.map((s) => (s ? "second" : "first")), show: String });
  }
  sortableTable(find("#nodes .table"), [...columns, ...scores], scores.at(-1));
  for (const { name, meaning } of scores) {
    find(".terms").append(make("dt", {}, name), make("dd", {}, meaning));
  }
}

function showCommunities({ notes, size, inside, outside, leaders }, total, explorer) {
  showNotes("#communities", notes);
  const links = (labels) => labels.flatMap((label) => [" · ", explorer.labelLink(label)]).slice(1);
  sortableTable(find("#communities .table"), [
    { name: "Community", values: size.map((_, at) => at + 1), rising: true, show: (group) => explorer.communityLink(group) },
    { name: "Nodes", values: size },
    { name: "Share", values: size.map((count) => count / total), style: "percent" },
    { name: "Ties inside", values: inside },
    { name: "Ties outside", values: outside },
    { name: "Leading members, by PageRank", values: leaders.map(String), show: (_, row) => make("span", {}, ...links(leaders[row])) },
  ]);
}

function showNewTies({ title, notes, directed, source, target, shared, score }, explorer) {
  find("#new-ties h2").textContent = title;
  showNotes("#new-ties", notes);
  const show = (label) => explorer.labelLink(label);
  const columns = [
    { name: directed ? "From" : "Node", values: source, show },
    { name: directed ? "To" : "Other node", values: target, show },
    { name: "Shared contacts", values: shared },
    { name: "Score", values: score },
  ];
  sortableTable(find("#new-ties .table"), columns, columns.at(-1));
}

function showTimeline({ notes, start, rows, nodes, ties, new_ties, busiest }, explorer) {
  showNotes("#timeline", notes);
  if (!start.length) return;
  const series = [
    { name: "Rows (events)", values: rows },
    { name: "Active nodes", values: nodes },
    { name: "Active ties", values: ties },
    { name: "Ties seen for the first time", values: new_ties },
  ];
  find(".charts").append(...series.map(({ name, values }) => barChart(name, start, values)));
  sortableTable(find("#timeline .table"), [
    { name: "Period from", values: upTo(start.length), rising: true, show: (at) => start[at] },
    ...series,
    { name: "Busiest node", values: busiest, show: (label) => explorer.labelLink(label) },
  ]);
}

function showReport(findings) {
  const { view, communities, timeline } = findings;
  showFigures(findings);
  const network = new Network(view, communities);
  const explorer = network.nodes.length ? new Explorer(network) : null;
  if (explorer) {
    showNotes("#map", view.notes);
    showNodes(network, explorer);
    showCommunities(communities, view.total_nodes, explorer);
    showNewTies(findings.new_ties, explorer);
  } else {
    for (const section of ["#map", "#nodes", "#communities", "#new-ties"]) find(section).remove();
  }
  if (timeline) showTimeline(timeline, explorer);
  else find("#timeline").remove();
  // Buttons, since in a notebook's frame a link to a fragment would load the notebook.
  for (const heading of document.querySelectorAll("h2")) {
    find("nav").append(link(heading.textContent, () => heading.scrollIntoView()));
  }
  return explorer;
}

const explorer = showReport(JSON.parse(find("#findings").textContent));
