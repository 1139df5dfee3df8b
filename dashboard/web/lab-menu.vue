<!-- A button that opens a sheet beneath it. The slot is given a way to close it. -->
<template>
  <div class="menu" @keydown.esc="close">
    <button ref="button" :aria-expanded="String(open)" @click="open = !open">{{ title }}</button>
    <div v-if="open" class="sheet"><slot :close="close"></slot></div>
  </div>
</template>

<script>
const LEAVING = ["pointerdown", "focusin"];

module.exports = {
  props: ["title"],
  data: () => ({ open: false }),
  mounted() {
    LEAVING.forEach((name) => addEventListener(name, this.closeIfOutside));
  },
  destroyed() {
    LEAVING.forEach((name) => removeEventListener(name, this.closeIfOutside));
  },
  methods: {
    close() {
      this.open = false;
      this.$refs.button.focus();
    },
    closeIfOutside({ target }) {
      if (!this.$el.contains(target)) this.open = false;
    },
  },
};
</script>
