<!-- Nodes' names, each in the nearest free place, and in a crowd tied to its node by a thread. -->
<template>
  <g class="names" :font-size="size" fill="#1d2733" text-anchor="middle">
    <path v-if="nodes.length > 12" :d="names.map((name) => name.thread).join('')" stroke="#1d2733" stroke-width="1.2"></path>
    <text v-for="name in names" :key="name.node" :x="name.x" :y="name.y" dy="0.35em" stroke="#fff" stroke-width="3"
      stroke-linejoin="round" paint-order="stroke" v-text="name.text"></text>
  </g>
</template>

<script>
const LONGEST = 18; // characters
const GAPS = [6, 12, 20, 30, 45, 65, 90, 125]; // pixels from the node
const DIRECTIONS = Array.from({ length: 16 }, (_, turn) => [Math.sin((turn * Math.PI) / 8), Math.cos((turn * Math.PI) / 8)]);
// What a place costs, in pixels of gap, for each thing that it covers.
const [ON_A_NODE, ON_A_NAME, OFF_THE_EDGE] = [60, 1000, 5000];

const ruler = document.createElement("canvas").getContext("2d");

// Boxes are given by their centres, and by half their widths and heights.
const overlap = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;
const covered = (box, others) => others.reduce((count, other) => count + overlap(box, other), 0);

function placesAround([x, y], radius, across, down) {
  return GAPS.flatMap((gap) => DIRECTIONS.map(([dx, dy]) => {
    const tip = [x + dx * (radius + gap), y + dy * (radius + gap)];
    const longer = Math.max(Math.abs(dx), Math.abs(dy)); // so that the box's edge is at the tip
    const thread = `M${x + dx * radius} ${y + dy * radius}L${tip}`;
    return { x: tip[0] + (dx / longer) * across, y: tip[1] + (dy / longer) * down, across, down, gap, thread };
  }));
}

module.exports = {
  props: ["nodes", "labels", "points", "radius", "width", "height"],
  computed: {
    size() {
      const room = (this.width * this.height) / this.nodes.length;
      return room > 4500 ? 12 : room > 2500 ? 11 : 10;
    },
    names() {
      const { points, radius, width, height } = this;
      ruler.font = `${this.size}px Arial, Helvetica, sans-serif`;
      const discs = this.nodes.map((node) => ({ x: points[node][0], y: points[node][1], across: 1.1 * radius, down: 1.1 * radius }));
      const placed = [];
      const cost = (box) => box.gap + ON_A_NODE * covered(box, discs) + ON_A_NAME * covered(box, placed)
        + OFF_THE_EDGE * (Math.abs(box.x - width / 2) + box.across > width / 2 || Math.abs(box.y - height / 2) + box.down > height / 2);
      // The middle is the most crowded, so it chooses first.
      const fromMiddle = (node) => Math.hypot(points[node][0] - width / 2, points[node][1] - height / 2);
      for (const node of [...this.nodes].sort((a, b) => fromMiddle(a) - fromMiddle(b))) {
        const label = this.labels[node];
        const text = label.length > LONGEST ? `${label.slice(0, LONGEST - 1)}…` : label;
        const places = placesAround(points[node], radius, ruler.measureText(text).width / 2 + 2, 0.6 * this.size);
        const costs = places.map(cost);
        placed.push({ ...places[costs.indexOf(Math.min(...costs))], node, text });
      }
      return placed;
    },
  },
};
</script>
