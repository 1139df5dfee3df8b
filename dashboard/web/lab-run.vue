<!-- One run: its network, and a panel of the student's choice. -->
<template>
  <section class="run" :aria-label="heading.caption || 'The run'">
    <h3 v-if="heading.caption">{{ heading.caption }}</h3>
    <div class="card scene">
      <lab-figure class="network" name="Network" :page="page" :heading="heading" :step="frame.step">
        <dl class="readout">
          <div v-for="(value, title) in frame.readout" :key="title"><dt>{{ title }}</dt><dd>{{ value }}</dd></div>
        </dl>
        <lab-network :scene="scene" :paint="frame.paint" :weights="frame.paint.weights" :agent="panel.agent"
          :neighbors="panel.neighbors" @select="select" @flip="$emit('flip', $event)"></lab-network>
        <lab-legend :legend="scene.legend" :note="scene.note"></lab-legend>
        <template #tools>
          <lab-pickers :scene="scene" :agent="panel.agent" :flips="page.flips" @select="select"
            @flip="$emit('flip', $event)" @unflip="$emit('change', 'flip', '')"></lab-pickers>
        </template>
      </lab-figure>
      <p v-if="frame.halted" class="problem" role="alert">{{ frame.halted }}</p>
    </div>
    <lab-panel :page="page" :heading="heading" :panel="panel" :noun="scene.noun" @look="ask('look', { panel: $event })"
      @repeat="$emit('repeat', $event)" @seed="$emit('change', 'seed', $event)"></lab-panel>
  </section>
</template>

<script>
module.exports = {
  props: ["page", "heading", "scene", "frame", "panel", "ask"],
  methods: {
    select(agent) {
      this.ask("select", { agent });
    },
  },
};
</script>
