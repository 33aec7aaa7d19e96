// Making elements and writing numbers. Text enters the page only as text nodes, never as markup.

const find = (selector) => document.querySelector(selector);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function link(text, onclick) {
  return make("button", { className: "link", title: text, onclick }, text);
}

function swatch(color) {
  const dot = make("span", { className: "swatch" });
  dot.style.background = color;
  return dot;
}

const formatter = (options) => new Intl.NumberFormat("en", options).format;
const whole = formatter({ maximumFractionDigits: 0 });
const threeFigures = formatter({ maximumSignificantDigits: 3 });
const number = (value) => (Math.abs(value) >= 100 ? whole(value) : threeFigures(value));
const percent = formatter({ style: "percent", maximumSignificantDigits: 3 });
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const upTo = (count) => Array.from({ length: count }, (_, at) => at);
const shortened = (text) => (text.length > 28 ? `${[...text].slice(0, 27).join("")}…` : text);
const inTextOrder = new Intl.Collator("en", { numeric: true }).compare;

// Writes a column with one number of decimals, enough for three or four figures of its largest.
function aligned(values, style = "decimal") {
  const isShare = style === "percent";
  if (!isShare && values.every(Number.isInteger)) return whole;
  const most = values.reduce((a, b) => Math.max(a, Math.abs(b)), 0) * (isShare ? 100 : 1) || 1;
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(most * 3)), 0), 20);
  return formatter({ style, minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}
