<!-- Why the selected agent did what it did. -->
<template>
  <div v-if="explanation" class="explanation" data-testid="inspector">
    <h4>{{ explanation.title }}</h4>
    <p v-for="line in explanation.lines" :key="line">{{ line }}</p>
    <p v-if="explanation.verbs.length" class="verbs">In the code:
      <button v-for="verb in explanation.verbs" :key="verb" class="plain" @click="$emit('read', verb)">{{ verb }}()</button>
    </p>
    <table v-if="explanation.table">
      <tr v-for="(row, down) in explanation.table" :key="down">
        <td v-for="(cell, across) in row" :key="across"
          :role="down ? (across ? 'cell' : 'rowheader') : 'columnheader'">{{ cell }}</td>
      </tr>
    </table>
  </div>
  <p v-else class="hint">Click any {{ noun.toLowerCase() }} in the network to see why it did what it did.</p>
</template>

<script>
module.exports = { props: ["explanation", "noun"] };
</script>
