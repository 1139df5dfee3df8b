<!-- Many nodes, stamped pixel by pixel. As paths, five thousand would take two frames to draw. -->
<template>
  <canvas :width="Math.round(ratio * width)" :height="Math.round(ratio * height)"></canvas>
</template>

<script>
const STAR = 3;

// The pixels of one node, as the browser itself draws its outline: each one's place and colour.
function stamp(outline, fill, edge, reach, ratio, rowLength) {
  const side = 2 * reach;
  const pen = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  const path = new Path2D(`M0 0${outline}`);
  pen.setTransform(ratio, 0, 0, ratio, reach, reach);
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge.stroke, lineWidth: edge["stroke-width"] });
  pen.fill(path);
  pen.stroke(path);
  const pixels = new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer);
  const inked = [...pixels.keys()].filter((at) => pixels[at] >>> 24 > 8);
  const offsets = inked.map((at) => (Math.floor(at / side) - reach) * rowLength + (at % side) - reach);
  return [Int32Array.from(offsets), Uint32Array.from(inked, (at) => pixels[at])];
}

module.exports = {
  props: ["points", "paint", "palette", "outlines", "edge", "radius", "width", "height"],
  data: () => ({ ratio: Math.min(2, devicePixelRatio) }),
  computed: {
    sheet() {
      const { ratio, points, palette, outlines, edge } = this;
      const image = new ImageData(...[this.width, this.height].map((size) => Math.max(1, Math.round(ratio * size))));
      const centres = Int32Array.from(points, ([x, y]) => Math.round(ratio * y) * image.width + Math.round(ratio * x));
      const [made, reach] = [[], Math.ceil(ratio * (2 * this.radius + 10))];
      const stampOf = (shade, shape) =>
        (made[4 * shade + shape] ??= stamp(outlines[shape], palette[shade], edge, reach, ratio, image.width));
      return { image, pixels: new Uint32Array(image.data.buffer), centres, stampOf };
    },
  },
  watch: { paint: "draw", sheet: "drawWhenSized" },
  mounted() {
    this.draw();
  },
  methods: {
    // A canvas is wiped when its size changes.
    drawWhenSized() {
      this.$nextTick(this.draw);
    },
    // In node order, which favours no colour, but with the stars on top.
    draw() {
      const { image, pixels, centres, stampOf } = this.sheet;
      const { shades, shapes } = this.paint;
      pixels.fill(0);
      for (const areStars of shapes ? [false, true] : [false]) {
        for (let node = 0; node < centres.length; node++) {
          const shape = shapes ? shapes[node] : 0;
          if ((shape === STAR) !== areStars) continue;
          const [offsets, colours] = stampOf(shades[node], shape);
          for (let each = 0; each < offsets.length; each++) {
            const at = centres[node] + offsets[each];
            if (colours[each] >>> 24 >= pixels[at] >>> 24 || colours[each] >>> 24 > 127) pixels[at] = colours[each];
          }
        }
      }
      this.$el.getContext("2d").putImageData(image, 0, 0);
    },
  },
};
</script>
