// Return a copy of the page as it is shown, with each element's box and look in an attribute that page/rendering.py
// reads. The page itself stays as it is, since its pager may still be pressed.
([stamp, marks]) => {
  const HIDDEN = 1, INLINE = 2, BLOCK = 3;
  const { elements } = window[Symbol.for("unstencil")];
  const colour = (text) => {
    const [red, green, blue, alpha = 1] = (text.match(/[\d.]+/g) ?? []).map(Number);
    return alpha > 0.1 && blue !== undefined ? 1 + (red << 16) + (green << 8) + (blue | 0) : 0;
  };
  const noteOf = (element) => {
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const { scrollWidth, scrollHeight } = document.documentElement;
    const edges = element === document.body ? [0, 0, scrollWidth, scrollHeight] : [box.left, box.top, box.right, box.bottom];
    const isClipped = style.position === "absolute" && (box.right <= 0 || style.clip !== "auto" || (box.width <= 1 && box.height <= 1 && style.overflow === "hidden"));
    const isHidden = style.display === "none" || style.visibility === "hidden" || isClipped;
    // A float, such as a drop cap, stands among words without ending their line.
    const isInline = /^(inline|contents|ruby|math)/.test(style.display) || style.float !== "none";
    const isRuled = ["Top", "Bottom"].some((side) => parseFloat(style[`border${side}Width`]) > 0);
    const look = [parseFloat(style.fontSize), style.fontWeight >= 600, colour(style.backgroundColor), isRuled];
    return [...edges, ...look, isHidden ? HIDDEN : isInline ? INLINE : BLOCK].map((value) => Math.round(value) || 0).join(" ");
  };
  const shownChildren = (element) =>
    [...(element.shadowRoot ?? element).childNodes].flatMap((child) =>
      child instanceof HTMLSlotElement && child.getRootNode() !== document ? child.assignedNodes({ flatten: true }) : [child]);

  scrollTo({ left: 0, top: 0, behavior: "instant" });
  elements.clear();
  const inert = document.implementation.createHTMLDocument("");
  const root = inert.importNode(document.documentElement);
  for (const pending = [[document.documentElement, root]]; pending.length; ) {
    const [element, copy] = pending.pop();
    if (element !== document.documentElement && !document.head?.contains(element)) {
      const note = noteOf(element);
      copy.setAttribute(stamp, note);
      elements.set(note, element);
      if (element === document.body) marks.forEach((mark) => copy.setAttribute(mark, ""));
    }
    // The copy is Unicode, so the page's own encoding goes into its queries now.
    if (element instanceof HTMLAnchorElement && /\?.*[^\0-\x7f]/.test(element.getAttribute("href"))) copy.href = element.href;
    for (const child of shownChildren(element).filter((each) => !["style", "noscript"].includes(each.localName))) {
      const added = copy.appendChild(inert.importNode(child, child instanceof HTMLTemplateElement));
      if (child.nodeType === Node.ELEMENT_NODE) pending.push([child, added]);
    }
  }

  // Keep the style sheets that came from beside the file, or from scripts, so that a preview looks like the page.
  const rules = [...document.styleSheets].flatMap((sheet) => {
    try {
      return sheet.media.mediaText === "print" ? [] : [...sheet.cssRules].map((rule) => rule.cssText);
    } catch {
      return []; // a sheet from another origin
    }
  });
  const styles = inert.createElement("style");
  styles.textContent = rules.join("\n").replaceAll("</", "<\\/");
  (root.querySelector("head") ?? root).append(styles);
  return ((document.doctype ? "<!doctype html>" : "") + root.outerHTML).toWellFormed();
}
