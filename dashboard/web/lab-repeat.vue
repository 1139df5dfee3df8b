<!-- The outcomes of many runs of one setting, with their intervals. -->
<template>
  <div class="repeat" data-testid="repeat">
    <p class="sizes">
      <span>Run this setting</span>
      <button v-for="size in [20, 200, 1000, 10000]" :key="size" :aria-label="size + ' times'"
        :aria-pressed="String(Boolean(report) && size === report.total)"
        @click="$emit('repeat', size)">{{ size.toLocaleString("en") }}</button>
      <span>times</span>
      <b v-if="report" data-testid="repeat-count">{{ report.done }} of {{ report.total }} done</b>
    </p>
    <p v-if="!report" class="hint">One run is an anecdote. Repeat it from many seeds to see how often things happen.</p>
    <table v-else>
      <tr>
        <td role="columnheader">Outcome</td><td role="columnheader">Mean</td>
        <td role="columnheader">95% interval</td><td role="columnheader" class="bar">0 to 100%</td>
      </tr>
      <tr v-for="estimate in report.estimates" :key="estimate.title">
        <td role="rowheader">
          {{ estimate.title }}
          <span v-if="estimate.seeds.length" class="seeds quiet">Watch seed
            <button v-for="seed in estimate.seeds" :key="seed" class="plain" :aria-label="'Watch seed ' + seed"
              :aria-current="seed === watched ? 'true' : null" @click="$emit('seed', seed)">{{ seed }}</button>
          </span>
        </td>
        <td><b>{{ estimate.value }}</b></td>
        <td>{{ estimate.interval }}</td>
        <td class="bar">
          <svg v-if="estimate.bar" width="100" height="12" aria-hidden="true">
            <rect width="100" height="12" fill="#edf0f3"></rect>
            <rect :width="100 * estimate.bar[0]" height="12" fill="#56B4E9"></rect>
            <path v-if="estimate.interval" stroke="#1d2733" stroke-width="1.5"
              :d="'M' + 100 * estimate.bar[1] + ' 2v8m0-4H' + 100 * estimate.bar[2] + 'm0-4v8'"></path>
          </svg>
        </td>
      </tr>
    </table>
    <p v-if="report" class="note">{{ report.note }} {{ caveat }}</p>
  </div>
</template>

<script>
module.exports = { props: ["report", "watched", "caveat"] };
</script>
