<!-- Every node by name. It stands alone so that its thousands of options are not made at each frame. -->
<template>
  <select aria-label="Inspect" :value="agent === null ? '' : agent"
    @change="$emit('select', $event.target.value === '' ? null : Number($event.target.value))">
    <option value="">Pick {{ scene.noun === "Agent" ? "an" : "a" }} {{ scene.noun.toLowerCase() }}</option>
    <option v-for="(label, node) in scene.labels" :key="node" :value="node" v-text="label"></option>
  </select>
</template>

<script>
module.exports = { props: ["scene", "agent"] };
</script>
