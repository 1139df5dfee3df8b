<!-- In place of the runs, while the address names a file that this tab has not been given. -->
<template>
  <div class="card missing" role="status">
    <h3>This link needs {{ missing.name || "a file" }}</h3>
    <p>A link cannot carry a file. Upload the same one for {{ missing.title }}, and the run will be as it was.</p>
    <p>
      <lab-upload :name="missing.parameter" @upload="$emit('upload', missing.parameter, $event)"></lab-upload>
      or <button class="plain" @click="$emit('change', missing.setting, '')">go on without it</button>
    </p>
  </div>
</template>

<script>
module.exports = { props: ["missing"] };
</script>
