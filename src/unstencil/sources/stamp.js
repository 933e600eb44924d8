// Note each element's box and look in an attribute, in the order that page/rendering.py reads, and return the page.
(stamp) => {
  const HIDDEN = 1, INLINE = 2, BLOCK = 3;
  const colour = (text) => {
    const [red, green, blue, alpha = 1] = (text.match(/[\d.]+/g) ?? []).map(Number);
    return alpha > 0.1 && blue !== undefined ? 1 + (red << 16) + (green << 8) + (blue | 0) : 0;
  };
  scrollTo(0, 0);
  const { scrollWidth, scrollHeight } = document.documentElement;
  const elements = [document.body, ...document.body.querySelectorAll("*")];
  const notes = elements.map((element) => {
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const edges = element === document.body ? [0, 0, scrollWidth, scrollHeight] : [box.left, box.top, box.right, box.bottom];
    const isClipped = style.position === "absolute" && (box.right <= 0 || style.clip !== "auto" || (box.width <= 1 && box.height <= 1 && style.overflow === "hidden"));
    const isHidden = style.display === "none" || style.visibility === "hidden" || isClipped;
    // A float, such as a drop cap, stands among words without ending their line.
    const isInline = /^(inline|contents|ruby|math)/.test(style.display) || style.float !== "none";
    const isRuled = ["Top", "Bottom"].some((side) => parseFloat(style[`border${side}Width`]) > 0);
    const look = [parseFloat(style.fontSize), style.fontWeight >= 600, colour(style.backgroundColor), isRuled];
    return [...edges, ...look, isHidden ? HIDDEN : isInline ? INLINE : BLOCK].map((value) => Math.round(value) || 0);
  });
  elements.forEach((element, place) => element.setAttribute(stamp, notes[place].join(" ")));

  // Keep the style sheets that came from beside the file, or from scripts, so that a preview looks like the page.
  const rules = [...document.styleSheets].flatMap((sheet) => {
    try {
      return sheet.media.mediaText === "print" ? [] : [...sheet.cssRules].map((rule) => rule.cssText);
    } catch {
      return []; // a sheet from another origin
    }
  });
  document.querySelectorAll("style, noscript").forEach((element) => element.remove());
  const styles = document.createElement("style");
  styles.textContent = rules.join("\n").replaceAll("</", "<\\/");
  (document.head ?? document.documentElement).append(styles);
  return (document.doctype ? "<!doctype html>" : "") + document.documentElement.outerHTML;
}
