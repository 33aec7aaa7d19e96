// A bar chart of one figure over time.

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function barChart(title, periods, values) {
  const [width, height, left, right, top, bottom] = [580, 180, 64, 540, 10, 156];
  const most = Math.max(...values, 1);
  const power = 10 ** Math.max(Math.floor(Math.log10(most / 4)), 0);
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * 4 >= most);
  const steps = Math.ceil(most / step);
  const heightOf = (value) => ((bottom - top) * value) / (steps * step);
  const slot = (right - left) / periods.length;
  const chart = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title });
  for (const level of upTo(steps + 1)) {
    const y = bottom - heightOf(level * step);
    chart.append(
      shape("line", { x1: left, x2: right, y1: y, y2: y }),
      shape("text", { x: left - 6, y: y + 4, "text-anchor": "end" }, whole(level * step)),
    );
  }
  const namedEvery = Math.ceil((periods.at(-1).length * 7.5 + 20) / slot);
  periods.forEach((period, at) => {
    const [middle, tall, wide] = [left + (at + 0.5) * slot, heightOf(values[at]), Math.min(slot * 0.8, 60)];
    const bar = { x: middle - wide / 2, y: bottom - tall, width: wide, height: tall };
    chart.append(shape("rect", bar, shape("title", {}, `${period}: ${whole(values[at])}`)));
    if (at % namedEvery) return;
    chart.append(
      shape("line", { x1: middle, x2: middle, y1: bottom, y2: bottom + 5 }),
      shape("text", { x: middle, y: bottom + 18, "text-anchor": "middle" }, period),
    );
  });
  return make("div", {}, make("h3", {}, title), chart);
}
