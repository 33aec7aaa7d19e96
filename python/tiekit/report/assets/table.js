// A table that sorts all its rows, but puts only one page of them into the document.

const PAGE_ROWS = 12;

// A column has a `name` and `values`; `show(value, row)` makes its cell, or else a number is written
// in its `style`. Numbers sort falling first, unless `rising` says that they are names or ranks.
function sortableTable(holder, columns, firstSort = columns[0]) {
  const rows = upTo(columns[0].values.length);
  if (!rows.length) return;
  const isAmount = (column) => typeof column.values[0] === "number" && !column.rising;
  const align = (column) => ({ className: isAmount(column) ? "number" : "" });
  const shows = columns.map((column) => column.show ?? aligned(column.values, column.style));
  const body = make("tbody");
  const place = make("span", { className: "hint" });
  const previous = make("button", { onclick: () => turnTo(first - PAGE_ROWS) }, "Previous");
  const next = make("button", { onclick: () => turnTo(first + PAGE_ROWS) }, "Next");
  const headings = columns.map((column) =>
    make("th", { scope: "col", onclick: () => sortBy(column), ...align(column) },
      make("button", {}, column.name)),
  );
  let first = 0;
  let sorted = null;
  let falling = false;

  function turnTo(start) {
    first = start;
    const page = rows.slice(first, first + PAGE_ROWS);
    const cell = (row) => (column, at) => make("td", align(column), shows[at](column.values[row], row));
    body.replaceChildren(...page.map((row) => make("tr", {}, ...columns.map(cell(row)))));
    place.textContent = `${whole(first + 1)} to ${whole(first + page.length)} of ${whole(rows.length)}`;
    previous.disabled = first === 0;
    next.disabled = first + PAGE_ROWS >= rows.length;
  }

  function sortBy(column) {
    falling = column === sorted ? !falling : isAmount(column);
    sorted = column;
    const { values } = column;
    const compare = typeof values[0] === "number" ? (a, b) => a - b : inTextOrder;
    rows.sort((a, b) => (falling ? -1 : 1) * compare(values[a], values[b]) || a - b);
    headings.forEach((heading, at) => {
      heading.ariaSort = columns[at] !== column ? null : falling ? "descending" : "ascending";
    });
    turnTo(0);
  }

  holder.append(
    make("table", {}, make("thead", {}, make("tr", {}, ...headings)), body),
    make("div", { className: "pager", hidden: rows.length <= PAGE_ROWS }, previous, next, place),
  );
  sortBy(firstSort);
}
