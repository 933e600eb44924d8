// Ask a live page for more of its list: scroll to its end, and press the last button whose label matches.
(labels) => {
  const state = window[Symbol.for("unstencil")];
  const more = new RegExp(`^\\W*${labels}[\\s.…▼↓+]*$`, "i");
  state.stays = true;
  scrollTo(0, document.documentElement.scrollHeight);
  const buttons = [...state.all()].filter((each) => each.matches("button, a, [role=button]"));
  buttons.findLast((button) => button.offsetHeight && !button.disabled && more.test(button.innerText ?? ""))?.click();
}
