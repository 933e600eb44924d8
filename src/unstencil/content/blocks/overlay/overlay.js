const frame = document.querySelector("iframe");
const slider = document.querySelector("input");
const root = JSON.parse(frame.dataset.blocks);
const layer = document.createElement("div");
const MARGIN = 60; // pixels above the first kept block
const LOOKS = {
  true: "border: 2px solid #1a9c57; background: #2fbf7122",
  false: "border: 1px dashed #d9482b; background: #d9482b14",
};

function leaves(block) {
  return block.coherence >= slider.valueAsNumber || !block.children.length ? [block] : block.children.flatMap(leaves);
}

function draw() {
  const page = frame.contentDocument;
  const mark = frame.dataset.mark;
  const marked = new Map([...page.querySelectorAll(`[${mark}]`)].map((node) => [+node.getAttribute(mark), node]));
  layer.style.cssText = "all: initial; position: absolute; left: 0; top: 0; z-index: 2147483647";
  page.documentElement.append(layer);
  const origin = layer.getBoundingClientRect();
  const blocks = leaves(root);
  const boxes = blocks.flatMap((block) => {
    const rects = block.nodes.map((node) => marked.get(node)?.getBoundingClientRect()).filter((rect) => rect?.height);
    if (!rects.length) return [];
    const edge = (pick, side) => rects.map((rect) => rect[side]).reduce((one, other) => pick(one, other));
    const left = edge(Math.min, "left"), top = edge(Math.min, "top");
    const box = document.createElement("div");
    box.style.cssText = `all: initial; position: absolute; box-sizing: border-box; ${LOOKS[block.isContent]};
      left: ${left - origin.left}px; width: ${edge(Math.max, "right") - left}px;
      top: ${top - origin.top}px; height: ${edge(Math.max, "bottom") - top}px`;
    box.title = `${block.isContent ? "Content" : "Not content"}: score ${block.score}, coherence ${block.coherence}`;
    box.dataset.content = block.isContent;
    return [box];
  });
  layer.replaceChildren();
  for (const box of boxes) layer.append(box);
  document.querySelector("output").value = `${blocks.length} ${blocks.length === 1 ? "block" : "blocks"}`;
}

// A page without its style sheets may open with screens of menus.
function start() {
  draw();
  const top = layer.querySelector("[data-content=true]")?.getBoundingClientRect().top ?? 0;
  if (top > frame.clientHeight / 2) frame.contentWindow.scrollBy({ top: top - MARGIN, behavior: "instant" });
}

slider.addEventListener("input", draw);
addEventListener("resize", draw);
addEventListener("load", start);
