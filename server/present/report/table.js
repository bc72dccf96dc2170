// A table that sorts and searches all of its rows, but draws only the first few.
"use strict";
/* global element, button, grouped */
/* exported addTable */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number} value Returns the sort key. A text key is also searched.
 * @property {(row: Row) => Node | string} show
 * @property {"number" | "bar"} [kind]
 */

/**
 * @template Row
 * @param {Column<Row>} column
 * @param {Row} row
 * @param {number} longestBar
 */
function cellOf(column, row, longestBar) {
  const cell = element("td", column.kind ? `number ${column.kind}` : "", column.show(row));
  if (column.kind === "bar") cell.style.setProperty("--part", `${(100 * Number(column.value(row))) / longestBar}%`);
  return cell;
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {(column: Column<Row>, sign: number) => void} sort
 */
function headingsOf(columns, sort) {
  const headings = columns.map((column) => {
    const heading = element("th", column.kind ? "number" : "");
    const toggle = () => {
      const descends = heading.ariaSort ? heading.ariaSort === "ascending" : Boolean(column.kind);
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = descends ? "descending" : "ascending";
      sort(column, descends ? -1 : 1);
    };
    heading.append(button("", toggle, column.title));
    if (column.kind === "bar") heading.ariaSort = "descending";
    return heading;
  });
  return element("thead", "", element("tr", "", ...headings));
}

/**
 * @template Row
 * @param {HTMLElement} section
 * @param {Row[]} rows The rows must be sorted by the bar column, in descending order.
 * @param {Column<Row>[]} columns
 * @param {(row: Row) => void} choose
 */
function addTable(section, rows, columns, choose) {
  const firstRows = 15;
  const bar = columns.find((column) => column.kind === "bar");
  const longestBar = (bar && rows[0] && Number(bar.value(rows[0]))) || 1;
  const texts = columns.filter((column) => !column.kind);
  const entries = rows.map((row) => ({ row, text: "", key: /** @type {string | number} */ (0) }));
  /** @param {(typeof entries)[number]} entry */
  const textOf = (entry) => (entry.text ||= texts.map((column) => column.value(entry.row)).join("\n").toLowerCase());

  const prompt = "Search paths";
  const search = Object.assign(element("input", ""), { type: "search", placeholder: prompt, ariaLabel: prompt });
  const count = element("span", "count");
  const body = element("tbody", "");
  const more = button("more", () => draw(body.rows.length + 100), "Show more");

  /** @param {Row} row */
  function rowOf(row) {
    const made = element("tr", "", ...columns.map((column) => cellOf(column, row, longestBar)));
    made.addEventListener("click", () => {
      document.querySelector(".chosen")?.classList.remove("chosen");
      made.classList.add("chosen");
      choose(row);
    });
    return made;
  }

  /** @param {number} maxRows */
  function draw(maxRows) {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = entries.filter((entry) => words.every((word) => textOf(entry).includes(word)));
    body.replaceChildren(...found.slice(0, maxRows).map((entry) => rowOf(entry.row)));
    count.textContent =
      found.length === 0 ? "Nothing matches" : `${grouped(body.rows.length)} of ${grouped(found.length)}`;
    more.hidden = found.length <= maxRows;
  }

  const headings = headingsOf(columns, (column, sign) => {
    for (const entry of entries) entry.key = column.value(entry.row);
    entries.sort((one, other) => (one.key < other.key ? -sign : one.key > other.key ? sign : 0));
    draw(Math.max(firstRows, body.rows.length));
  });
  search.addEventListener("input", () => draw(firstRows));
  section.append(element("div", "tools", search, count), element("table", "", headings, body), more);
  draw(firstRows);
}
