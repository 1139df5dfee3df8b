<!-- What the reader asks about a network's file: which columns, or which sheet. -->
<template>
  <section class="card question" aria-label="A question about the file" tabindex="-1">
    <h3>{{ question.keyword === "part" ? "Which part of the file is the network?" : "Which columns hold the links?" }}</h3>
    <p>{{ question.doubt }}</p>
    <div v-if="question.rows.length" class="rows">
      <table>
        <tr>
          <td v-for="column in width" :key="column">
            <select v-model="roles[column - 1]" :aria-label="'Column ' + column">
              <option value="">Leave out</option>
              <option v-for="role in ['From', 'To', 'Sign or weight']" :key="role">{{ role }}</option>
            </select>
          </td>
        </tr>
        <tr v-for="(row, down) in question.rows" :key="down"><td v-for="(cell, across) in row" :key="across" v-text="cell"></td></tr>
      </table>
    </div>
    <p class="answers">
      <button v-if="question.rows.length" class="suggested" :disabled="!columns" @click="$emit('answer', columns)">Use these columns</button>
      <span v-if="question.rows.length && !columns" class="quiet">Mark one column From, and To either one column or several.</span>
      <button class="plain" @click="$emit('dismiss')">Cancel</button>
    </p>
    <p v-if="question.choices.length" class="answers">
      <span v-if="question.rows.length">Or take</span>
      <button v-for="[text, meaning] in question.choices.slice(0, 24)" :key="text" @click="$emit('answer', text)">{{ text }} {{ meaning }}</button>
    </p>
  </section>
</template>

<script>
module.exports = {
  props: ["question"],
  data() {
    const width = Math.max(0, ...this.question.rows.map((row) => row.length));
    return { width, roles: Array(width).fill("") };
  },
  computed: {
    // As the reader takes them: a survey has several columns of names, and then no value.
    columns() {
      const [from, to, value] = ["From", "To", "Sign or weight"].map((role) => [...this.roles.keys()].filter((column) => this.roles[column] === role));
      const fits = from.length === 1 && to.length > 0 && value.length <= (to.length === 1);
      return fits ? [from, to.join("+"), ...value].join(",") : "";
    },
  },
  mounted() {
    this.$el.focus();
  },
};
</script>
