// Draws the network on two canvases: ties below, and nodes and labels above.

const TIES_PER_FRAME = 4000;
const MOST_ARROWS = 400;
const ALL_NAMED = 120;
const NAMED_IN_A_CROWD = 14;
const LABEL_HEIGHT = 15;

class Painter {
  constructor(network, layers) {
    this.network = network;
    this.layers = layers;
    [this.below, this.above] = [...layers.children].map((canvas) => canvas.getContext("2d"));
    this.x = new Float64Array(network.nodes.length);
    this.y = new Float64Array(network.nodes.length);
    this.allTies = upTo(network.source.length);
    this.group = network.community;
    // What stands out, if anything: a set of `nodes`, and perhaps the `node` they are tied to.
    this.focus = null;
  }

  sizeBy({ values }) {
    const most = values.reduce((a, b) => Math.max(a, b), 0) || 1;
    this.bulk = values.map((value) => Math.sqrt(Math.max(value, 0) / most));
    this.largestFirst = upTo(values.length).sort((a, b) => values[b] - values[a]);
  }

  radius(node) {
    const least = this.focus?.nodes.has(node) ? this.leastInFocus : this.leastRadius;
    return least + this.bulk[node] * (2.5 + this.leastRadius * 2.2);
  }

  isLit(node) {
    return !this.focus || this.focus.nodes.has(node);
  }

  paint(camera, width, height) {
    Object.assign(this, { width, height });
    for (const context of [this.below, this.above]) {
      context.canvas.width = width * devicePixelRatio;
      context.canvas.height = height * devicePixelRatio;
      context.scale(devicePixelRatio, devicePixelRatio);
    }
    const { network, x, y } = this;
    for (const node of network.nodes) {
      x[node] = network.x[node] * camera.scale + camera.x;
      y[node] = network.y[node] * camera.scale + camera.y;
    }
    const within = (place, length) => place > -20 && place < length + 20;
    this.inSight = network.nodes.map((node) => within(x[node], width) && within(y[node], height));
    this.visible = this.largestFirst.filter((node) => this.inSight[node]);
    const radiusAmong = (count) => Math.min(Math.max(Math.sqrt((width * height) / count) / 18, 0.7), 5);
    this.leastRadius = radiusAmong(this.visible.length);
    this.leastInFocus = Math.max(radiusAmong(this.focus?.nodes.size ?? 1) * 0.7, this.leastRadius);
    this.paintTies();
    this.paintNodes(this.visible.filter((node) => !this.isLit(node)), 0.14);
    if (this.focus?.node !== undefined) this.paintTiesOf(this.focus.node);
    const lit = this.visible.filter((node) => this.isLit(node));
    this.paintNodes(lit, 1);
    this.paintLabels(lit);
  }

  stop() {
    cancelAnimationFrame(this.nextFrame);
  }

  // Ties come a batch a frame, so that the page answers while a large network fills in.
  paintTies() {
    this.stop();
    const { source, target } = this.network;
    const ties = this.allTies.filter((t) => this.inSight[source[t]] || this.inSight[target[t]]);
    const strength = Math.min(0.55, 14 / Math.sqrt(ties.length)) * (this.focus ? 0.3 : 1);
    // A canvas loses very faint strokes to rounding, so the layer as a whole is faded instead.
    this.below.canvas.style.opacity = Math.min(0.7, strength / 0.08);
    this.below.globalAlpha = strength / this.below.canvas.style.opacity;
    this.below.lineWidth = ties.length > TIES_PER_FRAME ? 1 / devicePixelRatio : 1;
    const paintFrom = (first) => {
      for (const tie of ties.slice(first, first + TIES_PER_FRAME)) {
        this.paintTie(this.below, tie, "#66707f", ties.length <= MOST_ARROWS);
      }
      const rest = first + TIES_PER_FRAME;
      this.layers.ariaBusy = rest < ties.length;
      if (rest < ties.length) this.nextFrame = requestAnimationFrame(() => paintFrom(rest));
    };
    paintFrom(0);
  }

  paintTiesOf(node) {
    const ties = this.network.tiesAt[node];
    this.above.globalAlpha = Math.max(0.12, Math.min(0.7, 5 / Math.sqrt(ties.length)));
    for (const tie of ties) this.paintTie(this.above, tie, "#1c2430", ties.length <= MOST_ARROWS);
  }

  paintTie(context, tie, color, withArrow) {
    const { network, x, y } = this;
    const from = network.source[tie];
    const to = network.target[tie];
    context.strokeStyle = network.weight?.[tie] < 0 ? "#d7191c" : color;
    context.beginPath();
    context.moveTo(x[from], y[from]);
    context.lineTo(x[to], y[to]);
    if (withArrow && network.directed) {
      const back = Math.atan2(y[from] - y[to], x[from] - x[to]);
      const tipX = x[to] + Math.cos(back) * this.radius(to);
      const tipY = y[to] + Math.sin(back) * this.radius(to);
      for (const angle of [back - 0.4, back + 0.4]) {
        context.moveTo(tipX, tipY);
        context.lineTo(tipX + 7 * Math.cos(angle), tipY + 7 * Math.sin(angle));
      }
    }
    context.stroke();
  }

  paintNodes(nodes, opacity) {
    const { above: context, x, y } = this;
    context.globalAlpha = opacity;
    context.strokeStyle = "#fff";
    for (const node of nodes.toReversed()) {
      const r = this.radius(node);
      context.fillStyle = colorOf(this.group[node]);
      // A speck looks the same square, and is drawn many times faster.
      if (r < 1.5 || this.network.side?.[node]) {
        context.fillRect(x[node] - 0.89 * r, y[node] - 0.89 * r, 1.78 * r, 1.78 * r);
        continue;
      }
      context.beginPath();
      context.arc(x[node], y[node], r, 0, 2 * Math.PI);
      context.fill();
      if (r > 3) context.stroke();
    }
  }

  // The largest nodes are named first, each on the side where it hides no label and fewer nodes.
  paintLabels(nodes) {
    const { above: context, x, y } = this;
    const chosen = this.focus?.node;
    if (chosen !== undefined) {
      Object.assign(context, { strokeStyle: "#1c2430", lineWidth: 2 });
      context.beginPath();
      context.arc(x[chosen], y[chosen], this.radius(chosen) + 3, 0, 2 * Math.PI);
      context.stroke();
      nodes = [chosen, ...nodes.filter((node) => node !== chosen)];
    }
    Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle" });
    const leading = nodes.slice(0, ALL_NAMED);
    const taken = [];
    const isFree = ({ left, right, middle }) =>
      left > 0 && right < this.width && middle > 6 && middle < this.height - 6 &&
      taken.every((box) =>
        box.right < left - 4 || box.left > right + 4 || Math.abs(box.middle - middle) > LABEL_HEIGHT);
    const covered = ({ left, right, middle }) =>
      leading.filter((v) => x[v] > left - 3 && x[v] < right + 3 && Math.abs(y[v] - middle) < 10).length;
    for (const node of leading) {
      const text = shortened(this.network.labels[node]);
      const { width } = context.measureText(text);
      const gap = this.radius(node) + 4;
      const free = [x[node] + gap, x[node] - gap - width]
        .map((left) => ({ left, right: left + width, middle: y[node] }))
        .filter(isFree);
      const box = free.toSorted((a, b) => covered(a) - covered(b))[0];
      if (!box) continue;
      context.fillStyle = "#ffffffd0";
      context.fillRect(box.left - 2, box.middle - 7, width + 4, 14);
      context.fillStyle = "#1c2430";
      context.fillText(text, box.left, box.middle);
      if (taken.push(box) >= NAMED_IN_A_CROWD && nodes.length > ALL_NAMED) break;
    }
  }

  // Of the nodes under a point, the one drawn on top; failing that, the nearest within reach.
  nodeAt(x, y) {
    let best;
    let least = 8;
    for (const node of this.visible) {
      const gap = Math.max(Math.hypot(this.x[node] - x, this.y[node] - y) - this.radius(node), 0);
      const cost = gap + (this.isLit(node) ? 0 : 2);
      if (cost < least) [best, least] = [node, cost];
    }
    return best;
  }
}
