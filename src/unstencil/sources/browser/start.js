// Runs before a page's own scripts.
(() => {
  const state = (window[Symbol.for("unstencil")] = { stays: location.hostname === "saved.invalid", elements: new Map() });

  // A closed shadow tree is as visible as an open one, but could not be read.
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    return attach.call(this, { ...options, mode: "open" });
  };

  // Cancelled this early, a navigation does not even stop the parser.
  window.navigation?.addEventListener("navigate", (event) => {
    if (state.stays && !event.destination.sameDocument) event.preventDefault();
  });

  state.all = function* all(root = document) {
    for (const element of root.querySelectorAll("*")) {
      yield element;
      if (element.shadowRoot) yield* all(element.shadowRoot);
    }
  };
})();
