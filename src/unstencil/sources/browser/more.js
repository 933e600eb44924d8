// Ask a live page for more of its list: scroll to its end, and press the last button whose label matches, if any.
(labels) => {
  const state = window[Symbol.for("unstencil")];
  const more = new RegExp(`^\\W*${labels}[\\s.…▼↓+]*$`, "i");
  state.stays = true;
  scrollTo(0, document.documentElement.scrollHeight);
  const buttons = [...state.all()].filter((each) => each.matches("button, a, [role=button]"));
  const button = buttons.findLast((each) => each.offsetHeight && !each.disabled && more.test(each.innerText ?? ""));
  button?.click();
  return button !== undefined;
}
