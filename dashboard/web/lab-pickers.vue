<!-- What a click on the network does, by name and from the keyboard. -->
<template>
  <span class="pickers">
    <lab-nodes-list :scene="scene" :agent="agent" @select="$emit('select', $event)"></lab-nodes-list>
    <select v-if="Object.keys(colours).length" aria-label="Colour by" :value="page.colour" @change="$emit('colour', $event.target.value)">
      <option value="">{{ page.colour ? "Usual colours" : "Colour by" }}</option>
      <option v-for="(title, name) in colours" :key="name" :value="name" v-text="title"></option>
    </select>
    <select v-if="scene.flippable" ref="links" aria-label="Flip a link" @change="flip($event.target)">
      <option value="">Flip a link</option>
      <option v-for="([one, other], link) in links.ends" :key="link" :value="link">
        {{ scene.labels[one] }} and {{ scene.labels[other] }}: make {{ links.strokes[links.kinds[link]].dashed ? "allies" : "opponents" }}
      </option>
    </select>
    <button v-if="page.flips" class="plain" @click="unflip">Undo {{ page.flips }} flip{{ page.flips > 1 ? "s" : "" }}</button>
    <button v-if="links && links.have_moved" class="plain" title="Lay the network out for its present links"
      @click="$emit('rearrange')">Rearrange</button>
  </span>
</template>

<script>
module.exports = {
  props: ["scene", "links", "agent", "colours", "page"],
  methods: {
    flip(select) {
      if (select.value) this.$emit("flip", this.links.ends[select.value]);
      select.value = "";
    },
    unflip() {
      this.$refs.links.focus(); // the button is about to go
      this.$emit("unflip");
    },
  },
};
</script>
