// A table that sorts and filters all of its rows, but draws only the first few.
"use strict";
/* global element, button, grouped */
/* exported addTable */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number} value Returns the sort key.
 * @property {(row: Row) => Place} [place] Returns what a search looks at.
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
  cell.dataset.title = column.title;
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
 * @returns {(matches: Matcher | undefined) => number} Shows only the rows that match, and counts them.
 */
function addTable(section, rows, columns, choose) {
  const firstRows = 15;
  const bar = columns.find((column) => column.kind === "bar");
  const longestBar = (bar && rows[0] && Number(bar.value(rows[0]))) || 1;
  const entries = rows.map((row) => ({ row, key: /** @type {string | number} */ (0) }));
  let found = entries;

  const count = element("span", "count");
  const body = element("tbody", "");
  const more = button("more", showMore, "Show more");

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
    body.replaceChildren(...found.slice(0, maxRows).map((entry) => rowOf(entry.row)));
    count.textContent = `${grouped(body.rows.length)} of ${grouped(found.length)}`;
    more.hidden = found.length <= maxRows;
  }

  function showMore() {
    const shown = body.rows.length;
    draw(shown + 100);
    body.rows[shown]?.querySelector("button")?.focus({ preventScroll: true });
  }

  const headings = headingsOf(columns, (column, sign) => {
    for (const entry of entries) entry.key = column.value(entry.row);
    for (const list of new Set([entries, found]))
      list.sort((one, other) => (one.key < other.key ? -sign : one.key > other.key ? sign : 0));
    draw(Math.max(firstRows, body.rows.length));
  });
  section.append(element("table", "", headings, body), element("div", "footer", more, count));
  return (matches) => {
    /** @param {Row} row */
    const placesOf = (row) => columns.flatMap((column) => column.place?.(row) ?? []);
    found = matches ? entries.filter((entry) => matches(placesOf(entry.row))) : entries;
    section.hidden = matches !== undefined && found.length === 0;
    draw(firstRows);
    return found.length;
  };
}
