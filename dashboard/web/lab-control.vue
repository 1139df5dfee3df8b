<!-- One setting. It shows the value in use, or one on its way. Refused text stays, to be corrected. -->
<template>
  <div class="control" :class="{ wrong: problem }">
    <div class="entry">
      <label class="name" :for="field.id">{{ control.title }} <i aria-hidden="true">{{ control.symbol }}</i></label>
      <input v-if="control.kind === 'flag'" v-bind="field" type="checkbox"
        :checked="value === 'true'" @change="$emit('change', $event.target.checked)">
      <select v-else-if="control.choices.length" v-model="choice" v-bind="field">
        <option v-for="[option, title] in control.choices" :key="option" :value="option">{{ title }}</option>
        <option v-if="control.example" :value="control.example">Typed by hand</option>
      </select>
      <input v-else-if="control.kind !== 'data' || control.example || !control.takes_upload" v-model="text" v-bind="field" type="text" autocomplete="off"
        :class="{ wide: control.kind === 'text' || control.kind === 'data' && control.example }" :placeholder="control.example || 'auto'" @change="$emit('change', text)">
      <slot></slot>
    </div>
    <input v-if="isTyped" v-model="text" type="text" class="wide" :aria-label="control.title + ' as text'"
      autocapitalize="off" @change="$emit('change', text)">
    <input v-if="control.slider" v-model="text" type="range" :min="control.slider[0]" :max="control.slider[1]"
      step="0.01" :aria-label="control.symbol + ' slider for ' + control.name" @change="$emit('change', text)">
    <p v-if="control.help" :id="field.id + '-help'" class="help">
      {{ control.help }}<span v-if="isTyped">: + for allies, - for opponents</span>.
    </p>
    <p v-if="control.takes_upload" class="help">
      <lab-upload :name="control.name" @upload="$emit('upload', $event)"></lab-upload>, such as
      <button class="plain" :aria-label="'A sample file: ' + control.name" @click="$emit('sample')">this sample</button>
    </p>
    <p v-if="control.report" class="report" role="status">{{ control.report }}</p>
    <p v-if="problem" ref="problem" :id="field.id + '-problem'" class="problem" role="alert">
      {{ problem }} <span v-if="text !== value && !isTyped">The run still has {{ value || "its default" }}.</span>
    </p>
  </div>
</template>

<script>
module.exports = {
  props: ["id", "control", "pending", "refused", "problem"],
  data: () => ({ text: "" }),
  computed: {
    field() {
      const id = `setting-${this.id}`;
      const described = `${id}-help${this.problem ? ` ${id}-problem` : ""}`;
      return { id, "aria-describedby": described, "aria-invalid": String(Boolean(this.problem)) };
    },
    value() {
      return this.pending ?? this.control.value;
    },
    // Only a change in this replaces the text, so a reply about something else wipes no typing.
    latestText() {
      const isText = this.isTyped || !this.control.choices.length;
      return this.pending ?? (isText ? this.refused : null) ?? this.control.value;
    },
    choice: {
      get() {
        return this.isTyped ? this.control.example : this.value;
      },
      set(value) {
        this.$emit("change", value);
      },
    },
    isTyped() {
      const { example, choices } = this.control;
      return Boolean(example && choices.length) && !choices.some(([choice]) => choice === this.value);
    },
  },
  watch: {
    latestText: {
      immediate: true,
      handler(text) {
        this.text = text;
      },
    },
    problem: {
      immediate: true,
      async handler() {
        await this.$nextTick();
        const message = this.$refs.problem;
        message?.closest("details")?.setAttribute("open", "");
        message?.scrollIntoView({ block: "nearest" });
      },
    },
  },
};
</script>
