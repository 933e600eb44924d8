// Rename, reorder and drop a grid's columns.
import { dropdown } from "./api.js";
import { h } from "./dom.js";

// The edits outlast a change of page or a reload, under `key`.
export function columnEditor(grid, key, onchange) {
  const stored = JSON.parse(sessionStorage.getItem(key) ?? "[]");
  const rank = (column) => stored.findIndex((each) => each.name === column.name) + 1 || Infinity;
  for (const column of grid.columns) Object.assign(column, stored.find((each) => each.name === column.name));
  grid.columns.sort((one, other) => rank(one) - rank(other) || 0);

  const list = h("ul.columns");
  const changed = () => {
    sessionStorage.setItem(key, JSON.stringify(grid.columns.map(({ name, label, kept }) => ({ name, label, kept }))));
    grid.draw();
    onchange();
  };

  function mover(column, step, arrow, word) {
    const label = `Move ${column.name} ${word}`;
    const onclick = () => {
      const from = grid.columns.indexOf(column);
      grid.columns.splice(Math.max(from + step, 0), 0, ...grid.columns.splice(from, 1));
      draw();
      changed();
      [...list.querySelectorAll("button")].find((each) => each.ariaLabel === label).focus();
    };
    return h("button.icon", { type: "button", "aria-label": label, onclick }, arrow);
  }

  function item(column) {
    const keep = h("input", { type: "checkbox", checked: column.kept, "aria-label": `Keep ${column.name}` });
    const name = h("input", { type: "text", value: column.label, "aria-label": `Name of ${column.name}` });
    keep.onchange = name.oninput = () => {
      Object.assign(column, { kept: keep.checked, label: name.value.trim() || column.name });
      changed();
    };
    return h("li", {}, keep, name, mover(column, -1, "↑", "up"), mover(column, 1, "↓", "down"));
  }

  const draw = () => list.replaceChildren(...grid.columns.map(item));
  draw();
  grid.draw();
  return dropdown("Columns", list);
}

export const isEdited = (grid) => JSON.stringify(grid.names) !== JSON.stringify(grid.table.columns.map(({ name }) => [name, name]));
