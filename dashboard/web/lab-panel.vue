<!-- One thing at a time beside the network: a plot, Why? or Repeat. -->
<template>
  <div class="card panel" :data-step="panel.step">
    <div role="tablist" @keydown.left="move($event.target, -1)" @keydown.right="move($event.target, 1)">
      <button v-for="name in page.panels" :key="name" role="tab" :aria-selected="String(name === panel.name)"
        :tabindex="name === panel.name ? 0 : -1" @click="$emit('look', name)">{{ name }}</button>
    </div>
    <div role="tabpanel" :aria-label="panel.name" tabindex="0">
      <lab-explanation v-if="panel.name === 'Why?'" :explanation="panel.content" :noun="noun"></lab-explanation>
      <lab-repeat v-else-if="panel.name === 'Repeat'" :report="panel.content" :watched="heading.seed"
        :caveat="page.story.caveat" @repeat="$emit('repeat', $event)" @seed="$emit('seed', $event)"></lab-repeat>
      <lab-figure v-else class="plot" :name="panel.name" :page="page" :heading="heading" :step="panel.step">
        <h4>{{ panel.content.title }}</h4>
        <lab-legend :legend="panel.content.legend" :note="panel.content.note"></lab-legend>
        <lab-chart :title="panel.content.title" :option="panel.content.option"></lab-chart>
      </lab-figure>
    </div>
  </div>
</template>

<script>
module.exports = {
  props: ["page", "heading", "panel", "noun"],
  methods: {
    move(tab, by) {
      const tabs = [...tab.parentElement.children];
      const next = tabs.at((tabs.indexOf(tab) + by) % tabs.length);
      next.focus();
      next.click();
    },
  },
};
</script>
