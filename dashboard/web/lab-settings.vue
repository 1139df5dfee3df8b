<!-- The side bar of controls. -->
<template>
  <aside aria-label="Settings" @input="$emit('typing', $event.target.type === 'text')" @change="$emit('typing', false)"
    @focusout="$emit('typing', false)">
    <div v-if="form.compared" class="comparison" role="group" aria-label="Second run">
      <lab-control id="compared" :control="differing" :pending="comparison(pending).name" @change="compareBy"></lab-control>
      <lab-control id="compare" :control="form.compared" :pending="ofCompared(pending)" :refused="ofCompared(refused)"
        :problem="problems.compare" @change="$emit('change', 'compare', form.compared.name + ':' + $event)"></lab-control>
    </div>

    <lab-control v-bind="shown(form.seed)" @change="$emit('change', 'seed', $event)">
      <button aria-label="New seed" @click="$emit('change', 'seed', Math.floor(Math.random() * 100000))">New</button>
    </lab-control>

    <component v-for="group in groups" :is="group.tag" :key="model + group.tag">
      <summary v-if="group.tag === 'details'">More settings</summary>
      <lab-control v-for="control in group.controls" :key="control.name" v-bind="shown(control)"
        @change="$emit('change', control.name, $event)" @upload="$emit('upload', control.name, $event)"></lab-control>
    </component>
    <p v-if="form.unused.length" class="note">Kept, but with no effect just now: {{ form.unused.join("; ") }}.</p>
  </aside>
</template>

<script>
module.exports = {
  props: ["form", "model", "pending", "refused", "problems"],
  computed: {
    groups() {
      const { controls, paces } = this.form;
      return [
        { tag: "div", controls: [...controls.filter(({ rare }) => !rare), ...paces] },
        { tag: "details", controls: controls.filter(({ rare }) => rare) },
      ].filter((group) => group.controls.length);
    },
    differing() {
      const choices = this.form.controls.map(({ name, title }) => [name, title]);
      return { title: "Run B differs in", value: this.form.compared.name, choices };
    },
  },
  methods: {
    shown(control) {
      const { name } = control;
      return { id: name, control, pending: this.pending[name], refused: this.refused[name], problem: this.problems[name] };
    },
    comparison(texts) {
      return texts.compare?.match(/^(?<name>\w+):(?<text>.*)/)?.groups ?? {};
    },
    ofCompared(texts) {
      const { name, text } = this.comparison(texts);
      return name === this.form.compared.name ? text : undefined;
    },
    compareBy(name) {
      const { value, choices } = this.form.controls.find((control) => control.name === name);
      const other = choices.find(([choice]) => choice !== value);
      this.$emit("change", "compare", `${name}:${other ? other[0] : value}`);
    },
  },
};
</script>
