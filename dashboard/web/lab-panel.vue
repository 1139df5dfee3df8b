<!-- One thing at a time beside the network: a plot, Why?, Repeat, Explore or Code. -->
<template>
  <div class="card panel" :data-step="panel.step">
    <div role="tablist" @keydown.left="move($event.target, -1)" @keydown.right="move($event.target, 1)">
      <button v-for="name in page.panels" :key="name" role="tab" :aria-selected="String(name === panel.name)"
        :tabindex="name === panel.name ? 0 : -1" @click="ask('look', { panel: name })">{{ name }}</button>
    </div>
    <div role="tabpanel" :aria-label="panel.name" tabindex="0">
      <lab-explanation v-if="panel.name === 'Why?'" :explanation="panel.content" :noun="noun"
        @read="ask('read', { verb: $event })"></lab-explanation>
      <lab-repeat v-else-if="panel.name === 'Repeat'" :report="panel.content" :page="page" v-on="$listeners"></lab-repeat>
      <lab-explore v-else-if="panel.name === 'Explore'" :content="panel.content" :page="page"
        :problem="problems.explore || problems.runs" v-on="$listeners"></lab-explore>
      <lab-code v-else-if="panel.name === 'Code'" :code="panel.content" @read="ask('read', { part: $event })"></lab-code>
      <lab-figure v-else class="plot" :name="panel.name" :page="page" :heading="heading" :step="panel.step">
        <h4>{{ panel.content.title }}</h4>
        <lab-legend :legend="panel.content.legend" :note="panel.content.note"></lab-legend>
        <lab-chart :title="panel.content.title" :option="panel.content.option"></lab-chart>
        <template v-if="Object.keys(panel.content.outcomes).length > 1" #tools>
          <select aria-label="Outcome" @change="choose($event.target)">
            <option value="">Show another</option>
            <option v-for="(title, name) in panel.content.outcomes" :key="name" :value="name" v-text="title"></option>
          </select>
        </template>
      </lab-figure>
    </div>
  </div>
</template>

<script>
module.exports = {
  props: ["page", "heading", "panel", "noun", "problems", "ask"],
  methods: {
    move(tab, by) {
      const tabs = [...tab.parentElement.children];
      const next = tabs.at((tabs.indexOf(tab) + by) % tabs.length);
      next.focus();
      next.click();
    },
    choose(select) {
      if (select.value) this.$emit("change", "outcome", select.value);
      select.value = "";
    },
  },
};
</script>
