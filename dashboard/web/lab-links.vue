<!-- A network's links, as one path for each stroke. They are drawn again only when they change. -->
<template>
  <svg class="links" :width="width" :height="height" fill="none">
    <g v-for="(stroke, kind) in strokes" :key="kind" :opacity="stroke.opacity < 1 && links.directed ? Math.sqrt(stroke.opacity) : null">
      <path :d="stroke.lines" :stroke="stroke.colour" :stroke-width="stroke.width" :stroke-opacity="links.directed ? Math.sqrt(stroke.opacity) : stroke.opacity"
        :stroke-dasharray="stroke.dashed ? 3 * Math.max(1, stroke.width) + ' ' + 2 * Math.max(1, stroke.width) : null"></path>
      <path v-if="stroke.heads" class="arrows" :d="stroke.heads" :fill="stroke.colour"></path>
    </g>
  </svg>
</template>

<script>
const rounded = (point) => point.map((value) => Math.round(10 * value) / 10);

// An arrow that stops at the edge of a node. It lies a little to one side, clear of any that answers it.
function arrow([ax, ay], [bx, by], radius, width) {
  const length = Math.hypot(bx - ax, by - ay) || 1;
  const [ux, uy] = [(bx - ax) / length, (by - ay) / length];
  const head = Math.min(Math.max(4, 0.6 * radius) + 1.6 * width, length / 3);
  const aside = Math.min(0.4 * radius, 1 + 0.8 * width);
  const at = (along, across) => rounded([ax + along * ux - (aside + across) * uy, ay + along * uy + (aside + across) * ux]);
  const tip = length - radius - 1;
  return [`M${at(0, 0)}L${at(tip - head, 0)}`, `M${at(tip, 0)}L${at(tip - head, 0.45 * head)}L${at(tip - head, -0.45 * head)}z`];
}

module.exports = {
  props: ["links", "points", "radius", "width", "height"],
  computed: {
    strokes() {
      const { points, radius, links: { ends, kinds, directed } } = this;
      const strokes = this.links.strokes.map((stroke) => ({ ...stroke, lines: "", heads: "", length: 0 }));
      ends.forEach(([one, other], link) => {
        const [stroke, from, to] = [strokes[kinds[link]], points[one], points[other]];
        const [line, head] = directed ? arrow(from, to, radius, stroke.width) : [`M${from}L${to}`, ""];
        stroke.lines += line;
        stroke.heads += head;
        stroke.length += Math.hypot(to[0] - from[0], to[1] - from[1]);
      });
      // The more of the drawing that the links would cover, the fainter they are.
      const length = strokes.reduce((sum, stroke) => sum + stroke.length, 0);
      const opacity = Math.min(1, (0.16 * Math.min(this.width, this.height) ** 2) / length || 1);
      return strokes.map((stroke) => ({ ...stroke, opacity }));
    },
  },
};
</script>
