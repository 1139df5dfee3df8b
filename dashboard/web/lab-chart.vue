<!-- A plot's axes and series, drawn by the ECharts that comes with Solara's assets. -->
<template>
  <div class="chart"><div ref="canvas" role="img" :aria-label="title"></div></div>
</template>

<script>
const LIBRARY = `${window.solara.cdn}/echarts@5.4.0/dist/echarts.min.js`;
const RETRY_MS = 2000;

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

const drawable = (series) =>
  (series.type === "custom" ? { ...series, renderItem: (series.picture ? picture : span)(series) } : series);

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
    draw() {
      if (!this.option) return this.chart?.clear();
      const textStyle = { fontFamily: getComputedStyle(this.$el).fontFamily };
      const series = this.option.series.map(drawable);
      this.chart?.setOption({ ...this.option, series, textStyle, animation: false }, { notMerge: true });
    },
  },
};
</script>
