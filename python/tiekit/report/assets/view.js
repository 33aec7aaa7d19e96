// The map's camera, and the gestures that move it.

const MARGIN = 36;
const MOST_ZOOM = 400;
// Up to this many nodes and ties are redrawn at each step of a gesture.
const LIVE_REDRAW = 4000;

class View {
  constructor(network, onPick) {
    this.network = network;
    this.stage = find("#stage");
    this.painter = new Painter(network, find("#layers"));
    this.listenToPointers(onPick);
    this.listenToKeys();
    find("#zoom-in").onclick = () => this.zoom(1.6);
    find("#zoom-out").onclick = () => this.zoom(1 / 1.6);
    find("#zoom-fit").onclick = () => this.showAll();
    const largest = network.nodes.filter((node) => network.in_largest_piece[node]);
    find("#zoom-largest").hidden = largest.length < 2 || largest.length === network.nodes.length;
    find("#zoom-largest").onclick = () => {
      this.camera = this.cameraOn(largest, Infinity);
      this.paint();
    };
    new ResizeObserver(() => {
      const { clientWidth, clientHeight } = this.stage;
      if (clientWidth !== this.painter.width || clientHeight !== this.painter.height) this.showAll();
    }).observe(this.stage);
  }

  showAll() {
    this.camera = this.cameraOn(this.network.nodes, Infinity);
    this.wholeScale = this.camera.scale;
    this.paint();
  }

  // Picks out some nodes, and perhaps brings them into view; null lets all be seen alike.
  setFocus(focus, move = false) {
    this.painter.focus = focus;
    if (move && focus.nodes.size) {
      const closest = this.wholeScale * Math.max(1, Math.sqrt(this.network.nodes.length) / 8);
      this.camera = this.cameraOn([...focus.nodes], closest);
    }
    this.paint();
  }

  cameraOn(nodes, closest) {
    const [across, down] = [this.network.x, this.network.y].map((places) => {
      const low = nodes.reduce((least, node) => Math.min(least, places[node]), Infinity);
      const high = nodes.reduce((most, node) => Math.max(most, places[node]), -Infinity);
      return { middle: (low + high) / 2, size: Math.max(high - low, 1) };
    });
    const { clientWidth: width, clientHeight: height } = this.stage;
    const room = (length) => Math.max(length - 2 * MARGIN, 1);
    const scale = Math.min(room(width) / across.size, room(height) / down.size, closest);
    return { scale, x: width / 2 - across.middle * scale, y: height / 2 - down.middle * scale };
  }

  paint() {
    clearTimeout(this.pause);
    this.painted = { ...this.camera };
    this.painter.layers.style.transform = "";
    this.painter.paint(this.camera, this.stage.clientWidth, this.stage.clientHeight);
  }

  // The last picture slides and stretches at once; a sharp one follows when the gesture pauses.
  moved() {
    const { camera, painted, painter, network } = this;
    const stretch = camera.scale / painted.scale;
    const [x, y] = [camera.x - painted.x * stretch, camera.y - painted.y * stretch];
    painter.stop();
    painter.layers.ariaBusy = true;
    painter.layers.style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
    find("#tip").hidden = true;
    clearTimeout(this.pause);
    const isSmall = network.nodes.length + network.source.length <= LIVE_REDRAW;
    this.pause = setTimeout(() => this.paint(), isSmall ? 0 : 150);
  }

  pan(x, y) {
    this.camera.x += x;
    this.camera.y += y;
    this.moved();
  }

  zoom(factor, [x, y] = [this.stage.clientWidth / 2, this.stage.clientHeight / 2]) {
    const { camera, wholeScale } = this;
    const scale = Math.min(Math.max(camera.scale * factor, wholeScale / 2), wholeScale * MOST_ZOOM);
    const change = scale / camera.scale;
    this.camera = { scale, x: x - (x - camera.x) * change, y: y - (y - camera.y) * change };
    this.moved();
  }

  nodeAt([x, y]) {
    const { camera, painted } = this;
    const back = painted.scale / camera.scale;
    return this.painter.nodeAt((x - camera.x) * back + painted.x, (y - camera.y) * back + painted.y);
  }

  hover(point) {
    const node = point && this.nodeAt(point);
    const tip = find("#tip");
    tip.hidden = node === undefined;
    this.stage.classList.toggle("pointing", !tip.hidden);
    if (tip.hidden) return;
    tip.textContent = this.network.labels[node];
    tip.style.left = `${Math.min(point[0] + 12, this.stage.clientWidth - 150)}px`;
    tip.style.top = `${Math.max(point[1] - 30, 0)}px`;
  }

  listenToPointers(onPick) {
    const { stage } = this;
    const pressed = new Map();
    let travel = 0;
    const pointOf = (event) => {
      const { left, top } = stage.getBoundingClientRect();
      return [event.clientX - left, event.clientY - top];
    };
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    stage.onpointerdown = (event) => {
      if (event.target.closest("button") || event.button) return;
      stage.setPointerCapture(event.pointerId);
      if (!pressed.size) travel = 0;
      pressed.set(event.pointerId, pointOf(event));
    };
    stage.onpointermove = (event) => {
      const [before, now] = [pressed.get(event.pointerId), pointOf(event)];
      if (!before) return this.hover(now);
      const pivot = [...pressed.values()].find((point) => point !== before);
      pressed.set(event.pointerId, now);
      travel += apart(before, now);
      if (pivot) this.zoom(apart(now, pivot) / apart(before, pivot) || 1, pivot);
      else this.pan(now[0] - before[0], now[1] - before[1]);
    };
    stage.onpointerup = (event) => {
      if (pressed.delete(event.pointerId) && travel < 5) onPick(this.nodeAt(pointOf(event)));
    };
    stage.onpointercancel = (event) => pressed.delete(event.pointerId);
    stage.onpointerleave = () => this.hover();
    stage.ondblclick = (event) => {
      if (!event.target.closest("button")) this.zoom(2, pointOf(event));
    };
    // A plain wheel scrolls past the map, until the reader has clicked in it.
    stage.onwheel = (event) => {
      if (!(event.ctrlKey || event.metaKey || document.activeElement === stage)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-Math.min(Math.max(pixels, -40), 40) / 150), pointOf(event));
    };
  }

  listenToKeys() {
    const actions = {
      ArrowLeft: () => this.pan(60, 0),
      ArrowRight: () => this.pan(-60, 0),
      ArrowUp: () => this.pan(0, 60),
      ArrowDown: () => this.pan(0, -60),
      "+": () => this.zoom(1.6),
      "=": () => this.zoom(1.6),
      "-": () => this.zoom(1 / 1.6),
    };
    this.stage.onkeydown = (event) => {
      if (!(event.key in actions) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[event.key]();
    };
  }
}
