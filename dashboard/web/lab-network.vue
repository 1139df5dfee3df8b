<!-- The network. Its links are a layer of their own, so a frame redraws only the nodes. -->
<template>
  <div class="drawing" :class="{ small: scene.labels.length <= 4 }" role="img" :aria-label="'A network of ' + scene.labels.length + ' nodes'"
    :style="{ cursor: pointing ? 'pointer' : null }" @click="click" @mousemove="pointing = Boolean(target($event))">
    <lab-links v-if="width" :links="links" :points="points" :radius="radius" :width="width" :height="height"></lab-links>
    <lab-crowd v-if="width && isCrowd" :points="points" :paint="paint" :palette="palette" :outlines="outlines" :edge="edge"
      :radius="radius" :width="width" :height="height"></lab-crowd>
    <svg v-if="width" :width="width" :height="height" text-anchor="middle">
      <path v-if="selected" :d="selected.links" fill="none" stroke="#1d2733" stroke-width="1.2"></path>
      <g v-for="(layer, depth) in isCrowd ? [] : layers" :key="depth">
        <path v-for="(d, shade) in layer.paths" :key="shade" :d="d" :fill="palette[shade]" v-bind="edge"></path>
        <text v-for="(mark, index) in layer.marks" :key="'mark' + index" :x="mark.x" :y="mark.y" :fill="mark.fill"
          :font-size="mark.size" font-weight="600" dy="0.35em" v-text="mark.text"></text>
      </g>
      <path v-if="paint.rings" class="rings" :d="rings" fill="none" stroke="#1d2733" :stroke-width="Math.min(2, Math.max(1, radius / 3))"></path>
      <circle v-if="selected" :cx="selected.x" :cy="selected.y" :r="1.3 * radius + (paint.rings ? 5 : 3)" fill="none"
        stroke="#1d2733" stroke-width="2.5"></circle>
      <lab-names :nodes="named" :labels="scene.labels" :points="points" :radius="radius"
        :width="width" :height="height"></lab-names>
    </svg>
  </div>
</template>

<script>
const INK = "#1d2733";
const FEW = 60; // nodes, which are then all named
const CROWD = 250; // nodes, past which only a saved figure has them as shapes
const STAR = 3;
const REACH = 12; // pixels, for a finger as well as a mouse

const isDark = (hex) => {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 145;
};

// A circle, a square, a diamond or a star, as a path that starts from its centre.
function outline(shape, radius) {
  const r = Math.round(10 * radius) / 10;
  if (shape === 0) return `m${-r} 0a${r} ${r} 0 0 1 ${2 * r} 0a${r} ${r} 0 0 1 ${-2 * r} 0z`;
  const star = Math.max(8, 1.65 * r);
  const [count, turn, reaches] = [[4, 0.5, [1.25 * r]], [4, 0, [1.25 * r]], [10, 0, [star, star / 1.9]]][shape - 1];
  const corners = Array.from({ length: count }, (_, corner) => {
    const [angle, reach] = [(2 * Math.PI * (corner + turn)) / count, reaches[corner % reaches.length]];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
  const moves = corners.map((corner, index) =>
    corner.map((value, axis) => (value - (corners[index - 1]?.[axis] ?? 0)).toFixed(1)));
  return `m${moves.join(" ")}z`;
}

const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

function distanceToSegment([x, y], [ax, ay], [bx, by]) {
  const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  const share = Math.min(1, Math.max(0, along || 0));
  return Math.hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay));
}

function nearest(items, distanceTo, reach) {
  const distances = items.map(distanceTo);
  const least = Math.min(reach, ...distances);
  return distances.indexOf(least);
}

// The usual distance from a node to the next, by a sample of them.
function spacing(points) {
  const sample = points.filter((_, node) => node % Math.ceil(points.length / 100) === 0);
  const gaps = sample.map((one) => Math.min(...points.map((other) => distance(one, other) || Infinity)));
  return gaps.sort((a, b) => a - b)[gaps.length >> 1];
}

// A depth for each node, which differs from those of all the nodes that it overlaps.
function depthsApart(points, reach) {
  const order = [...points.keys()].sort((a, b) => points[a][0] - points[b][0]);
  const depths = [];
  let first = 0;
  order.forEach((node, place) => {
    while (points[node][0] - points[order[first]][0] > reach) first++;
    const touching = order.slice(first, place).filter((other) => distance(points[node], points[other]) < reach);
    const taken = new Set(touching.map((other) => depths[other]));
    for (depths[node] = 0; taken.has(depths[node]); depths[node]++);
  });
  return depths;
}

module.exports = {
  props: ["scene", "paint", "links", "palette", "agent", "neighbors", "printing"],
  data: () => ({ width: 0, height: 0, pointing: false }),
  computed: {
    few() {
      return this.scene.labels.length <= FEW;
    },
    isCrowd() {
      return this.scene.labels.length > CROWD && !this.printing && !(this.scene.marked && this.radius >= 5);
    },
    edge() {
      return { stroke: "#3d4854", "stroke-width": Math.min(1.3, this.radius / 9) };
    },
    roomiestRadius() {
      const count = this.scene.labels.length;
      const share = this.scene.marked ? 0.25 / count ** 0.5 : 0.085 / count ** 0.32;
      return Math.min(26, Math.min(this.width, this.height) * Math.max(share, 1 / (8 + count)));
    },
    // Small enough to leave the links of a few in sight, and the colours of many.
    radius() {
      const [least, share] = this.few ? [5, this.scene.marked ? 0.3 : 0.22] : [Math.max(1.5, 0.8 * this.roomiestRadius), 0.6];
      return Math.max(least, Math.min(this.roomiestRadius, share * spacing(this.points)));
    },
    points() {
      const { positions, labels, turnable } = this.scene;
      const margin = 1.4 * this.roomiestRadius + (this.few && labels.some((label) => label.length > 2) ? 18 : 8);
      const [across, down] = [0, 1].map((axis) => 2 * Math.max(0.01, ...positions.map((place) => Math.abs(place[axis] - 0.5))));
      const fit = (wide, high) => Math.max(1, Math.min((this.width - 2 * margin) / wide, (this.height - 2 * margin) / high));
      const turned = turnable && fit(down, across) > 1.25 * fit(across, down);
      const scale = turned ? fit(down, across) : fit(across, down);
      const pixel = (middle, offset) => Math.round(10 * (middle + offset * scale)) / 10;
      return positions.map(([x, y]) => (turned ? [y, 1 - x] : [x, y]))
        .map(([x, y]) => [pixel(this.width / 2, x - 0.5), pixel(this.height / 2, 0.5 - y)]);
    },
    outlines() {
      return [0, 1, 2, 3].map((shape) => outline(shape, this.radius));
    },
    starts() {
      return this.points.map((point) => `M${point}`);
    },
    depths() {
      return depthsApart(this.points, 2 * this.radius);
    },
    holdsLabels() {
      return this.few && !this.scene.marked && this.radius >= 7 && this.scene.labels.every((label) => label.length <= 2);
    },
    // One path for many nodes of a colour is far quicker than an element for each. Nodes that overlap
    // are in different layers, or whichever colour came last would seem to be the commonest.
    layers() {
      const { shades, shapes } = this.paint;
      const { starts, outlines, depths } = this;
      const marks = this.holdsLabels ? this.scene.labels : this.radius >= 5 && this.paint.marks;
      const layers = {};
      shades.forEach((shade, node) => {
        const shape = shapes?.[node] ?? 0;
        const layer = (layers[depths[node] + (shape === STAR) * shades.length] ??= { paths: {}, marks: [] });
        layer.paths[shade] = (layer.paths[shade] ?? "") + starts[node] + outlines[shape];
        if (marks) layer.marks.push(this.mark(node, String(marks[node])));
      });
      return layers;
    },
    rings() {
      const ring = outline(0, 1.3 * this.radius + 1.5);
      return this.paint.rings.map((node) => this.starts[node] + ring).join("");
    },
    named() {
      const { labels, marked } = this.scene;
      if (this.holdsLabels) return [];
      // Beside marks, mere numbers would only confuse.
      if (this.few && !(marked && labels.every((label, node) => label === String(node)))) return [...labels.keys()];
      return this.points[this.agent] ? [this.agent] : [];
    },
    selected() {
      const point = this.points[this.agent];
      if (!point) return null;
      // In a small network the links are plain to see, and a solid line would hide their signs.
      const others = this.links.signed || this.links.ends.length <= 30 ? [] : this.neighbors;
      const links = others.filter((other) => this.points[other]).map((other) => this.segment(this.agent, other));
      return { x: point[0], y: point[1], links: links.join("") };
    },
  },
  mounted() {
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this, { width: contentRect.width, height: contentRect.height });
    });
    this.observer.observe(this.$el);
  },
  destroyed() {
    this.observer.disconnect();
  },
  methods: {
    mark(node, text) {
      const [x, y] = this.points[node];
      const size = this.radius * (text.length > 2 ? 0.62 : this.radius > 12 ? 0.9 : 1.2);
      return { x, y, text, size, fill: isDark(this.palette[this.paint.shades[node]]) ? "#fff" : INK };
    },
    segment(one, other) {
      return `${this.starts[one]}L${this.points[other]}`;
    },
    target(event) {
      const { left, top } = this.$el.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top];
      const { points, scene } = this;
      const reach = scene.flippable ? 1.2 * this.radius : this.radius + REACH;
      const node = nearest(points, (point) => distance(point, [x, y]), reach);
      if (node >= 0) return ["select", node];
      const links = scene.flippable ? this.links.ends : [];
      const link = nearest(links, ([a, b]) => distanceToSegment([x, y], points[a], points[b]), REACH);
      return link < 0 ? null : ["flip", links[link]];
    },
    click(event) {
      this.$emit(...(this.target(event) ?? ["select", null]));
    },
  },
};
</script>
