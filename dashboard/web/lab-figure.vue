<!-- A figure that can be saved. For that it is laid out at one size, whatever the screen's. -->
<template>
  <figure :class="{ printing }">
    <slot :printing="printing"></slot>
    <div v-if="printing" class="footnote">
      <p>{{ [page.title, heading.caption, "seed " + heading.seed, step === undefined ? "" : "step " + step, page.story.caveat].filter(Boolean).join(" · ") }}</p>
      <p>Made with Opinion Lab: {{ heading.link || page.link }}</p>
    </div>
    <div class="tools">
      <slot name="tools"></slot>
      <span class="save">
        <button v-for="format in ['PNG', 'SVG']" :key="format" class="plain"
          :aria-label="'Save ' + name + ' as ' + format" @click="save(format)">{{ format }}</button>
      </span>
    </div>
  </figure>
</template>

<script>
const PIXELS_PER_POINT = 3;
const PAINTS_TO_SETTLE = 3; // the new size is laid out, then observed, then drawn

function make(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return Object.assign(element, { textContent: text });
}

// A text node's lines as the browser broke them, each with its first letter's box.
function linesOf(node) {
  const [range, lines] = [document.createRange(), []];
  for (const { 0: letter, index } of node.data.matchAll(/\s*\S/gu)) {
    range.setStart(node, index + letter.search(/\S/));
    range.setEnd(node, index + letter.length);
    const box = range.getBoundingClientRect();
    if (lines.at(-1)?.box.top === box.top) lines.at(-1).text += letter;
    else lines.push({ box, text: letter.trim() });
  }
  return lines;
}

// The figure's drawings and words, each where it stands.
function compose(figure) {
  const { left, top, width, height } = figure.getBoundingClientRect();
  const font = { "font-family": getComputedStyle(figure).fontFamily };
  const picture = make("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...font });
  picture.style.imageRendering = "pixelated";
  picture.append(make("rect", { width, height, fill: "#fff" }));
  const copy = (node) => {
    if (node.nodeName === "svg") {
      const box = node.getBoundingClientRect();
      picture.appendChild(make("g", { transform: `translate(${box.left - left} ${box.top - top})` })).append(node.cloneNode(true));
    } else if (node.nodeType === Node.TEXT_NODE) {
      const { fontSize, fontWeight, color } = getComputedStyle(node.parentElement);
      const style = { "font-size": fontSize, "font-weight": fontWeight, fill: color };
      for (const { box, text } of linesOf(node)) {
        picture.append(make("text", { x: box.left - left, y: box.top - top + 0.8 * box.height, ...style }, text));
      }
    } else if (!node.matches?.(".tools")) node.childNodes.forEach(copy);
  };
  copy(figure);
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PIXELS_PER_POINT * image.width, PIXELS_PER_POINT * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

module.exports = {
  props: ["name", "page", "heading", "step"],
  data: () => ({ printing: false }),
  methods: {
    async save(format) {
      if (this.printing) return;
      this.printing = true;
      for (let paint = 0; paint < PAINTS_TO_SETTLE; paint++) await new Promise(requestAnimationFrame);
      const svg = compose(this.$el);
      const ending = `${this.name}.${format}`.toLowerCase().replaceAll(" ", "-");
      const name = [this.heading.file_stem, this.step !== undefined && `step${this.step}`, ending].filter(Boolean).join("-");
      this.printing = false;
      const file = new File([format === "SVG" ? svg : await asPng(svg)], name);
      this.$el.dispatchEvent(new CustomEvent("save", { detail: file, bubbles: true }));
    },
  },
};
</script>
