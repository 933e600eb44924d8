// How far a page has come: whether it has been parsed, its number of elements, its height, and a hash of its text and links.
() => {
  let count = 0, hash = 0;
  const add = (text) => {
    for (let place = 0; place < text.length; place++) hash = (Math.imul(hash, 31) + text.charCodeAt(place)) | 0;
  };
  add(document.body?.textContent ?? "");
  for (const element of window[Symbol.for("unstencil")].all()) {
    count++;
    add(element.shadowRoot?.textContent ?? element.getAttribute("href") ?? "");
  }
  return [document.readyState !== "loading", count, document.documentElement?.scrollHeight ?? 0, hash];
}
