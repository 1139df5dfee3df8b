<!-- The side bar of controls. -->
<template>
  <aside aria-label="Settings" @input="$emit('typing', $event.target.type === 'text')" @change="$emit('typing', false)"
    @focusout="$emit('typing', false)">
    <div v-if="second" class="comparison" role="group" aria-label="Run B">
      <h4>Run B <button class="plain" aria-label="Remove run B" @click="$emit('change', 'compare', '')">Remove</button></h4>
      <lab-control id="compared" :control="second.differing" :problem="second.compared ? null : problems.compare"
        :pending="comparison(pending).name" @change="$emit('change', 'compare', $event + ':' + second.starts[$event])"></lab-control>
      <lab-control v-if="second.compared" id="compare" :control="second.compared" :pending="ofCompared(pending)" :refused="ofCompared(refused)"
        :problem="problems.compare" @change="$emit('change', 'compare', second.differing.value + ':' + $event)"></lab-control>
      <lab-control v-for="control in second.controls" :key="control.name" v-bind="shown(control)" v-on="handlers(control)"></lab-control>
      <p v-if="second.picked !== null" class="control picks">
        <button :aria-pressed="String(picking)" @click="$emit('picking', !picking)">Pick on the network</button>
        <button v-if="second.picked" class="plain" @click="$emit('change', 'pick', '')">Clear {{ second.picked }}</button>
      </p>
      <lab-control v-bind="shown(second.fork)" v-on="handlers(second.fork)"></lab-control>
    </div>

    <lab-control v-bind="shown(form.seed)" v-on="handlers(form.seed)">
      <button aria-label="New seed" @click="$emit('change', 'seed', Math.floor(Math.random() * 100000))">New</button>
    </lab-control>

    <component v-for="group in groups" :is="group.tag" :key="model + group.tag">
      <summary v-if="group.tag === 'details'">More settings</summary>
      <lab-control v-for="control in group.controls" :key="control.name" v-bind="shown(control)" v-on="handlers(control)"></lab-control>
    </component>
    <p v-if="form.unused.length" class="note">Kept, but with no effect just now: {{ form.unused.join("; ") }}.</p>
  </aside>
</template>

<script>
module.exports = {
  props: ["form", "model", "pending", "refused", "problems", "picking"],
  computed: {
    second() {
      return this.form.second;
    },
    groups() {
      const { controls, paces } = this.form;
      return [
        { tag: "div", controls: [...controls.filter(({ rare }) => !rare), ...paces] },
        { tag: "details", controls: controls.filter(({ rare }) => rare) },
      ].filter((group) => group.controls.length);
    },
  },
  methods: {
    shown(control) {
      const { name } = control;
      return { id: name, control, pending: this.pending[name], refused: this.refused[name], problem: this.problems[name] };
    },
    handlers({ name }) {
      const passed = (event) => [event, (value) => this.$emit(event, name, value)];
      return Object.fromEntries(["change", "upload", "sample"].map(passed));
    },
    comparison(texts) {
      return texts.compare?.match(/^(?<name>\w+):(?<text>.*)/)?.groups ?? {};
    },
    ofCompared(texts) {
      const { name, text } = this.comparison(texts);
      return name === this.second.differing.value ? text : undefined;
    },
  },
};
</script>
