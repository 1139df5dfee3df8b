<!-- An outcome against a setting. What is asked for is in the address, like everything else. -->
<template>
  <div v-if="content" class="explore" data-testid="explore">
    <div class="asking">
      <label class="long">Plot
        <select aria-label="Outcome to plot" :value="form.outcome" @change="$emit('change', 'outcome', $event.target.value)">
          <option v-for="(title, name) in form.outcomes" :key="name" :value="name" v-text="title"></option>
        </select>
      </label>
      <label class="long">against
        <select aria-label="Setting to vary" :value="form.setting" @change="$emit('change', 'explore', $event.target.value)">
          <option v-for="(title, name) in form.settings" :key="name" :value="name" v-text="title"></option>
        </select>
      </label>
      <label v-for="(_, place) in span" :key="place">{{ words[place] }}
        <input v-model="span[place]" type="text" inputmode="decimal" autocomplete="off"
          @change="$emit('change', 'explore', [form.setting, ...span].join(':'))">
      </label>
      <label>
        <select aria-label="Runs for each value" :value="form.runs" @change="$emit('change', 'runs', $event.target.value)">
          <option v-for="runs in new Set([5, 20, 50, 200, 1000, form.runs])" :key="runs" :value="runs">{{ runs }} runs each</option>
        </select>
      </label>
      <button :class="{ suggested: !ended }" :aria-disabled="String(ended)" @click="$emit('explore')">Draw</button>
      <b v-if="content.chart" data-testid="explore-count">{{ content.done }} of {{ content.total }} done</b>
      <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
    </div>
    <lab-figure v-if="content.chart" class="plot" name="Explore" :page="page" :heading="content.made">
      <h4>{{ content.chart.title }}</h4>
      <lab-legend :legend="content.chart.legend" :note="content.chart.note"></lab-legend>
      <lab-chart :title="content.chart.title" :option="content.chart.option" @point="$emit('watch', $event)"></lab-chart>
      <template #tools>
        <select aria-label="Watch a run" title="Or click a dot" @change="watch($event.target)">
          <option value="">Watch a run</option>
          <option v-for="(title, point) in content.points" :key="point" :value="point">at {{ title }}</option>
        </select>
      </template>
    </lab-figure>
    <p v-else class="hint">Press Draw to run the model at each value. Then click a dot to watch a run from there.</p>
  </div>
  <p v-else class="hint">There is nothing to explore until the model has a parameter and an outcome.</p>
</template>

<script>
module.exports = {
  props: ["content", "page", "problem"],
  data: () => ({ words: ["from", "to", "in steps of"], span: [] }),
  computed: {
    form() {
      return this.content?.form;
    },
    asked() {
      return this.form && [this.form.setting, ...this.form.span].join(":");
    },
    ended() {
      return this.content.made?.seed === this.page.runs[0].seed && this.content.done === this.content.total;
    },
  },
  watch: {
    // Only a change in this replaces the text, so a reply about something else wipes no typing.
    asked: {
      immediate: true,
      handler() {
        this.span = [...(this.form?.span ?? [])];
      },
    },
  },
  methods: {
    watch(select) {
      if (select.value) this.$emit("watch", { point: Number(select.value) });
      select.value = "";
    },
  },
};
</script>
