<!-- The outcomes of many runs, with their intervals, and whether a difference between A and B is luck. -->
<template>
  <div class="repeat" :class="{ paired }" data-testid="repeat">
    <p class="sizes">
      <span>Run {{ paired ? "both" : "this setting" }}</span>
      <button v-for="size in [20, 200, 1000, 10000]" :key="size" :aria-label="size + ' times'"
        :aria-pressed="String(Boolean(report) && size === report.total)"
        @click="$emit('repeat', size)">{{ size.toLocaleString("en") }}</button>
      <span>times</span>
      <b v-if="report" data-testid="repeat-count">{{ report.done }} of {{ report.total }} done</b>
    </p>
    <p v-if="!report" class="hint">
      {{ paired ? "Is the difference luck? Repeat both runs from many seeds to find out."
        : "One run is an anecdote. Repeat it from many seeds to see how often things happen." }}
    </p>
    <p v-if="verdict" class="verdict" data-testid="verdict">{{ verdict }}</p>
    <table v-if="report && report.rows.length">
      <tr>
        <td role="columnheader">Outcome</td>
        <td v-for="name in paired ? ['A', 'B', 'B − A'] : ['Mean']" :key="name" role="columnheader">
          {{ name }} <span class="interval">95% interval</span>
        </td>
        <td v-if="!paired" role="columnheader" class="bar">0 to 100%</td>
      </tr>
      <tr v-for="row in report.rows" :key="row.name" :class="{ chosen: paired && row.name === report.chosen }">
        <td role="rowheader">
          <button v-if="paired" class="plain" :aria-current="row.name === report.chosen ? 'true' : null"
            @click="$emit('change', 'outcome', row.name)">{{ row.title }}</button>
          <template v-else>{{ row.title }}</template>
          <span v-for="({ seeds }, run) in row.estimates" v-if="Object.keys(seeds).length" :key="run" class="seeds quiet">
            Watch {{ paired ? "AB"[run] + "'s " : "" }}run
            <button v-for="(seed, number) in seeds" :key="seed" class="plain" :aria-label="'Watch run ' + number"
              :aria-current="seed === page.runs[0].seed ? 'true' : null" @click="$emit('change', 'seed', seed)">{{ number }}</button>
          </span>
        </td>
        <td v-for="(estimate, run) in row.estimates" :key="run" class="estimate">
          <b>{{ estimate.value }}</b> <span class="interval">{{ estimate.interval }}</span>
        </td>
        <td v-if="row.gap" class="gap" :class="{ clear: row.gap.is_clear }">
          <b>{{ row.gap.value }}</b> <span class="interval">{{ row.gap.interval }}</span>
        </td>
        <td v-else class="bar">
          <svg v-for="{ bar, interval } in row.estimates" v-if="bar" width="100" height="12" aria-hidden="true">
            <rect width="100" height="12" fill="#edf0f3"></rect>
            <rect :width="100 * bar[0]" height="12" fill="#56B4E9"></rect>
            <path v-if="interval" stroke="#1d2733" stroke-width="1.5" :d="'M' + 100 * bar[1] + ' 2v8m0-4H' + 100 * bar[2] + 'm0-4v8'"></path>
          </svg>
        </td>
      </tr>
    </table>
    <p v-if="report" class="note">{{ report.note }} {{ page.story.caveat }}</p>
  </div>
</template>

<script>
module.exports = {
  props: ["report", "page"],
  computed: {
    paired() {
      return this.page.runs.length > 1;
    },
    verdict() {
      return this.report?.rows.find(({ name }) => name === this.report.chosen)?.gap?.sentence;
    },
  },
};
</script>
