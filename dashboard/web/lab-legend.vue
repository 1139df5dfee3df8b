<template>
  <figcaption class="legend">
    <span v-if="legend.scale" class="key">
      <span>{{ legend.scale[0] }}:</span>
      <span class="end">{{ legend.scale[1] }}</span>
      <svg :width="rampWidth" height="12">
        <rect v-for="(colour, index) in ramp" :key="index" :x="(rampWidth * index) / ramp.length"
          :width="rampWidth" height="12" :fill="colour"></rect>
      </svg>
      <span class="end">{{ legend.scale[2] }}</span>
    </span>
    <span v-if="legend.title">{{ legend.title }}:</span>
    <span v-for="(key, index) in legend.keys" :key="index" class="key">
      <svg v-if="key.line" width="20" height="14" stroke-width="2.5">
        <path v-if="key.line === 'arrow'" d="M20 7l-9 5V2z" :fill="key.colour"></path>
        <path :d="key.line === 'arrow' ? 'M0 7h12' : 'M0 7h20'" :stroke="key.colour" :stroke-dasharray="key.line === 'dashed' ? '6 3' : null"></path>
      </svg>
      <svg v-else width="14" height="14"><path :d="shapes[key.shape]" :fill="key.colour" :stroke="key.shape === 4 ? '#1d2733' : '#3d4854'"
        :stroke-width="key.shape === 4 ? 2 : 1"></path></svg>
      <span>{{ key.title }}</span>
    </span>
    <span v-if="note" class="remark quiet">{{ note }}</span>
  </figcaption>
</template>

<script>
const SHAPES = [
  "M1.5 7a5.5 5.5 0 0 1 11 0a5.5 5.5 0 0 1-11 0z",
  "M2 2h10v10H2z",
  "M7 .5L13.5 7L7 13.5L.5 7z",
  "M7 1l1.6 4.2L13 5.4L9.6 8.2L10.7 12.6L7 10.1L3.3 12.6L4.4 8.2L1 5.4L5.4 5.2z",
  "M1.5 7a5.5 5.5 0 0 1 11 0a5.5 5.5 0 0 1-11 0zM6 7a1 1 0 0 1 2 0a1 1 0 0 1-2 0z",
];

module.exports = {
  props: ["legend", "note"],
  data: () => ({ shapes: SHAPES, rampWidth: 84 }),
  computed: {
    ramp() {
      return this.legend.palette.slice(0, this.legend.shades_in_scale ?? undefined);
    },
  },
};
</script>
