<!-- What a click on the network does, by name and from the keyboard. -->
<template>
  <span class="pickers">
    <select aria-label="Inspect" :value="agent === null ? '' : agent"
      @change="$emit('select', $event.target.value === '' ? null : Number($event.target.value))">
      <option value="">Pick {{ scene.noun === "Agent" ? "an" : "a" }} {{ scene.noun.toLowerCase() }}</option>
      <option v-for="(label, node) in scene.labels" :key="node" :value="node" v-text="label"></option>
    </select>
    <select v-if="scene.flippable" ref="links" aria-label="Flip a link" @change="flip($event.target)">
      <option value="">Flip a link</option>
      <option v-for="([one, other], link) in scene.links" :key="link" :value="link">
        {{ scene.labels[one] }} and {{ scene.labels[other] }}: make {{ scene.signs[link] > 0 ? "opponents" : "allies" }}
      </option>
    </select>
    <button v-if="flips" class="plain" @click="unflip">Undo {{ flips }} flip{{ flips > 1 ? "s" : "" }}</button>
  </span>
</template>

<script>
module.exports = {
  props: ["scene", "agent", "flips"],
  methods: {
    flip(select) {
      if (select.value) this.$emit("flip", this.scene.links[select.value]);
      select.value = "";
    },
    unflip() {
      this.$refs.links.focus(); // the button is about to go
      this.$emit("unflip");
    },
  },
};
</script>
