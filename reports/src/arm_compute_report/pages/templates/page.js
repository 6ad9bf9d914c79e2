"use strict";

const PAGE_ROWS = 15;

// Filters, sorts and pages one table. Only the rows on show stay in the document.
function enliven(listing) {
  const body = listing.querySelector("tbody");
  const search = listing.querySelector("input");
  const more = listing.querySelector(".more");
  const headings = [...listing.querySelectorAll("th")];
  const rows = [...body.rows].map((element) => ({ element, text: element.textContent.toLowerCase() }));
  let limit = PAGE_ROWS;

  function show() {
    const words = search?.value.toLowerCase().match(/\S+/g) ?? [];
    const fits = (text, word) => (/^-./.test(word) ? !text.includes(word.slice(1)) : text.includes(word));
    const matching = rows.filter((row) => words.every((word) => fits(row.text, word)));
    body.replaceChildren(...matching.slice(0, limit).flatMap((row) => [row.element, row.detail ?? []].flat()));
    more.hidden = matching.length <= limit;
    if (search) listing.querySelector("output").value = `${matching.length} of ${rows.length}`;
  }

  function sortBy(column) {
    const sign = headings[column].ariaSort === "ascending" ? -1 : 1;
    for (const heading of headings) heading.ariaSort = null;
    headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
    for (const row of rows) {
      const cell = row.element.cells[column];
      row.key = "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent;
    }
    const { compare } = new Intl.Collator("en", { numeric: true });
    rows.sort((a, b) => sign * (typeof a.key === "number" ? a.key - b.key : compare(a.key, b.key)));
    show();
  }

  function toggle(row, template) {
    const button = row.element.querySelector("button");
    row.detail?.remove();
    row.detail = row.detail ? null : detailRow(template, headings.filter((heading) => heading.offsetWidth).length);
    if (row.detail) row.element.after(row.detail);
    const chart = row.detail?.querySelector(".chart");
    if (chart) enlarge(row.element.querySelector(".trend"), chart);
    button.ariaExpanded = Boolean(row.detail);
  }

  headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
  search?.addEventListener("input", () => { limit = PAGE_ROWS; show(); });
  more.addEventListener("click", () => { limit *= 4; show(); });
  body.addEventListener("click", ({ target }) => {
    const row = rows.find(({ element }) => element.contains(target));
    const template = row?.element.querySelector("template");
    if (template && !target.closest("a")) toggle(row, template);
  });
  show();
  listing.classList.add("live");
}

function detailRow(template, columns) {
  const row = Object.assign(document.createElement("tr"), { className: "detail" });
  Object.assign(row.insertCell(), { colSpan: columns }).append(template.content.cloneNode(true));
  return row;
}

// Copies a row's sparkline into its chart, with a cursor that names the commit under the pointer.
function enlarge(sparkline, chart) {
  const svg = chart.querySelector(".plot").appendChild(sparkline.cloneNode(true));
  const cursor = svg.appendChild(document.createElementNS(svg.namespaceURI, "line"));
  const commits = JSON.parse(document.getElementById(`timeline-${chart.dataset.timeline}`).dataset.commits);
  const points = [...svg.querySelector("polyline").points];
  const { height } = svg.viewBox.baseVal;
  svg.addEventListener("pointermove", (event) => {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const point = points.reduce((a, b) => (Math.abs(a.x - x) <= Math.abs(b.x - x) ? a : b));
    for (const [name, value] of Object.entries({ x1: point.x, x2: point.x, y2: height })) cursor.setAttribute(name, value);
    const time = chart.dataset.high - (point.y / height) * (chart.dataset.high - chart.dataset.low);
    chart.querySelector("output").value = `${commits[point.x]}: ${Number(time.toPrecision(3)).toLocaleString("en")} µs`;
  });
}

document.querySelectorAll(".listing").forEach(enliven);

// A link with data-filter also filters the section that it leads to.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-filter]");
  if (!link) return;
  const search = document.querySelector(`${link.hash} input`);
  search.value = link.dataset.filter;
  search.dispatchEvent(new Event("input"));
});
