<!-- One run: its network, and a panel of the student's choice. -->
<template>
  <section class="run" :aria-label="heading.caption || 'The run'">
    <h3 v-if="heading.caption" :title="heading.caption">{{ heading.caption }}</h3>
    <div class="card scene">
      <lab-figure class="network" name="Network" :page="page" :heading="heading" :step="frame.step">
        <template #default="{ printing }">
          <dl class="readout">
            <div v-for="(value, title) in frame.readout" :key="title"><dt>{{ title }}</dt><dd>{{ value }}</dd></div>
          </dl>
          <lab-network :scene="scene" :paint="frame.paint" :links="frame.links" :palette="frame.legend.palette" :printing="printing"
            :agent="panel.agent" :neighbors="panel.neighbors" @select="$emit('select', $event)" @flip="$emit('flip', $event)"></lab-network>
          <lab-legend :legend="frame.legend" :note="frame.note"></lab-legend>
        </template>
        <template #tools>
          <lab-pickers :page="page" :scene="scene" :links="frame.links" :agent="panel.agent" :colours="panel.colours"
            @select="$emit('select', $event)" @flip="$emit('flip', $event)" @unflip="$emit('change', 'flip', '')"
            @colour="$emit('change', 'colour', $event)" @rearrange="ask('rearrange')"></lab-pickers>
        </template>
      </lab-figure>
      <p v-if="frame.halted" class="problem" role="alert">{{ frame.halted }}</p>
      <lab-fault v-if="frame.fault" :fault="frame.fault"><b>The run has stopped after step {{ frame.step }}.</b></lab-fault>
    </div>
    <lab-panel v-if="hasPanel" :page="page" :heading="heading" :panel="panel" :noun="scene.noun" :problems="problems" :ask="ask"
      v-on="$listeners"></lab-panel>
  </section>
</template>

<script>
module.exports = { props: ["page", "heading", "scene", "frame", "panel", "hasPanel", "problems", "ask"] };
</script>
