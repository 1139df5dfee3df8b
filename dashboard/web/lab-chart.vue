<!-- A plot's axes and series, drawn by the ECharts that comes with Solara's assets. -->
<template>
  <div class="chart" :class="{ clickable: $listeners.point }" @click="click"><div ref="canvas" role="img" :aria-label="title"></div></div>
</template>

<script>
const LIBRARY = `${window.solara.cdn}/echarts@5.4.0/dist/echarts.min.js`;
const RETRY_MS = 2000;
const REACH = 40; // pixels, from a click to a dot

// The connection may drop while it is on its way.
const library = new Promise(function load(resolve) {
  window.requirejs([LIBRARY], resolve, () => {
    window.requirejs.undef(LIBRARY);
    setTimeout(() => load(resolve), RETRY_MS);
  });
});

// A heat map's picture is stretched over the plot's area.
const picture = (series) => ({ coordSys: { x, y, width, height } }) =>
  ({ type: "image", style: { image: series.picture, x, y, width, height } });

// A span takes the upper or the lower lane of its row.
const span = (series) => (_, { value, coord, size }) => {
  const [[x, middle], [end]] = [0, 1].map((edge) => coord([value(edge), value(2)]));
  const height = Math.min(16, 0.4 * size([0, 1])[1]);
  const shape = { x, y: middle + (series.lane - 1) * height, width: Math.max(1, end - x), height };
  return { type: "rect", shape, style: { fill: series.color } };
};

// Each row is an x with an interval's two ends. The first row draws the whole band.
const band = ({ data, color }) => ({ dataIndexInside }, { coord }) => {
  if (dataIndexInside) return null;
  const points = [...data.map(([x, low]) => [x, low]), ...data.map(([x, , high]) => [x, high]).reverse()].map(coord);
  return { type: "polygon", shape: { points }, style: { fill: color, opacity: 0.22 } };
};

const whisker = ({ color }) => (_, { value, coord }) => {
  const points = [1, 2].map((end) => coord([value(0), value(end)]));
  return { type: "polyline", shape: { points }, style: { stroke: color, fill: null, lineWidth: 2 } };
};

const SHAPES = { picture, span, band, whisker };
const drawable = (series) => (series.shape ? { ...series, renderItem: SHAPES[series.shape](series) } : series);

module.exports = {
  props: ["title", "option"],
  watch: { option: "draw" },
  async mounted() {
    const echarts = await library;
    if (this.gone) return;
    this.chart = echarts.init(this.$refs.canvas, null, { renderer: "svg" });
    this.chart.on("rendered", () => this.$el.querySelector("image")?.setAttribute("preserveAspectRatio", "none"));
    this.observer = new ResizeObserver(([{ contentRect }]) => contentRect.width && this.chart.resize());
    this.observer.observe(this.$refs.canvas);
    this.draw();
  },
  destroyed() {
    this.gone = true;
    this.observer?.disconnect();
    this.chart?.dispose();
  },
  methods: {
    // Tells which of the dots is the nearest, by its place along its curve.
    click({ clientX, clientY }) {
      if (!this.$listeners.point || !this.chart) return;
      const { left, top } = this.$el.getBoundingClientRect();
      const curves = this.option.series.filter(({ symbol }) => symbol === "circle");
      const dots = curves.flatMap(({ data }, curve) => data.map((place, point) => {
        const [x, y] = place[1] === null ? [] : this.chart.convertToPixel("grid", place);
        return { curve, point, distance: Math.hypot(left + x - clientX, (top + y - clientY) / 3) };
      }));
      const [nearest] = dots.filter(({ distance }) => distance < REACH).sort((a, b) => a.distance - b.distance);
      if (nearest) this.$emit("point", { point: nearest.point, curve: nearest.curve });
    },
    draw() {
      // To keep the axes is far quicker than to make them anew, but leaves any option that is not given.
      const frame = JSON.stringify([this.title, ...[this.option?.xAxis, this.option?.yAxis].map((axis) => Object.keys(axis ?? {}))]);
      const merging = this.chart && frame === this.frame ? { replaceMerge: "series" } : { notMerge: true };
      this.frame = this.chart && frame;
      if (!this.option) return this.chart?.clear();
      const textStyle = { fontFamily: getComputedStyle(this.$el).fontFamily };
      const series = this.option.series.map((each) => ({ ...drawable(each), silent: true }));
      this.chart?.setOption({ ...this.option, series, textStyle, animation: false }, merging);
    },
  },
};
</script>
