<!-- The buttons that drive the runs. While they play, this asks for one frame after another. -->
<template>
  <div class="transport" role="group" aria-label="Run">
    <input class="timeline" type="range" aria-label="Go to step" min="0" :max="Math.max(1, status.furthest)"
      :value="wantedStep === null ? status.goal : wantedStep" @input="seek(Number($event.target.value))">
    <button v-for="button in buttons" :key="button.name" class="drive" :title="'Key: ' + button.key"
      :class="{ suggested: button.name === (mode ? 'pause' : ended ? 'reset' : 'play') }"
      :aria-disabled="String(Boolean(ended && button.advances))" @click="command(button.name)">
      <svg viewBox="0 0 12 12" aria-hidden="true"><path :d="button.icon"></path></svg>{{ button.title }}
    </button>
    <p class="counter">
      <b data-testid="step-count">{{ status.step }}</b>
      <span class="quiet">{{ progress }}</span>
    </p>
    <button title="A second run that goes on from this step, with one thing changed" @click="$emit('fork')">Fork here</button>
    <button :aria-pressed="String(Boolean(page.form.second))" title="Two runs from one seed, with one setting changed"
      @click="$emit('change', 'compare', page.form.second ? '' : page.form.first_comparison)">Compare</button>
    <button title="Run this setting from many seeds" @click="command('repeat')">Repeat</button>
  </div>
</template>

<script>
const BUTTONS = Object.freeze([
  { name: "play", title: "Play", key: "P", advances: true, icon: "M2 1l9 5-9 5z" },
  { name: "pause", title: "Pause", key: "P", icon: "M2 1h3v10H2zM7 1h3v10H7z" },
  { name: "step", title: "Step", key: "S", advances: true, icon: "M1 1l7 5-7 5zM9 1h2v10H9z" },
  { name: "end", title: "Run to the end", key: "E", advances: true, icon: "M0 1l6 5-6 5zM6 1l6 5-6 5z" },
  { name: "reset", title: "Reset", key: "R", icon: "M11 1L4 6l7 5zM1 1h2v10H1z" },
]);
const PANEL_INTERVAL_MS = 250; // while playing, the network is drawn more often than the panel
const HALF_A_REFRESH_MS = 8;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// A hidden tab gets no animation frames, so it stops playing until it is seen again.
const nextPaint = () => new Promise(requestAnimationFrame);

module.exports = {
  props: ["page", "status", "typing", "ask"],
  // The mode is the action that is being asked for again and again: play, end, seek, repeat or explore.
  data: () => ({ buttons: BUTTONS, mode: null, repeats: 200, wantedStep: null }),
  computed: {
    progress() {
      const { step, last_step: last } = this.status;
      if (this.status.finished) return "steps: finished";
      return last ? `of ${last} steps` : step === 1 ? "step" : "steps";
    },
    ended() {
      return this.status.finished && !this.typing; // a typed value is about to start a new run
    },
  },
  watch: {
    status: "goOnSeeking",
  },
  mounted() {
    Object.assign(this, { turn: 0, panelDue: 0 });
    this.goOnSeeking();
    addEventListener("keydown", this.onKey);
  },
  destroyed() {
    this.stop();
    removeEventListener("keydown", this.onKey);
  },
  methods: {
    command(name) {
      // Not every browser leaves a field when a button is tapped, and leaving is what sends it.
      if (this.typing) document.activeElement.blur();
      if (name === "pause") return this.pause();
      this.$emit("start", name);
      if (name === "repeat") this.ask("look", { panel: "Repeat" });
      if (name !== "step" && name !== "reset") return this.keepAsking(name);
      this.stop();
      this.ask(name);
    },
    repeat(total) {
      this.repeats = total;
      this.command("repeat");
    },
    // Of all the steps that a drag passes over, only the latest is sent.
    async seek(step) {
      this.stop();
      this.wantedStep = step;
      await this.ask("seek", { step }, { wanted: () => this.wantedStep === step });
      if (this.wantedStep === step) this.wantedStep = null;
    },
    // A fork or the slider may have set the runs a goal that one request could not reach.
    goOnSeeking() {
      if (this.status.going.seek && !this.mode) this.keepAsking("seek");
    },
    stop(only = this.mode) {
      if (only !== this.mode) return;
      this.mode = null;
      this.turn++;
    },
    pause() {
      this.stop();
      this.ask("pause");
    },
    async keepAsking(mode) {
      this.mode = mode;
      const turn = ++this.turn;
      const wanted = () => turn === this.turn;
      while (wanted()) {
        const [{ status }] = await Promise.all([this.askForFrame(mode, wanted), mode === "play" && this.pace()]);
        if (!status?.going[mode] && wanted()) {
          this.stop();
          this.ask("look"); // so that the panel catches up
        }
      }
    },
    async askForFrame(mode, wanted) {
      const began = performance.now();
      const brief = began < this.panelDue && (mode !== "play" || this.page.frames_per_second > 5);
      const reply = await this.ask(mode, mode === "repeat" ? { total: this.repeats } : {}, { brief, wanted });
      // A costly panel, or a busy server, gets a longer rest.
      const rest = Math.min(8 * (performance.now() - began), 8 * PANEL_INTERVAL_MS);
      if (!brief) this.panelDue = began + Math.max(PANEL_INTERVAL_MS * (this.isFast(mode) ? 2 : 1), rest);
      return reply;
    },
    // Drawing a plot costs a frame or two, which shows only when there are many.
    isFast(mode) {
      return mode === "play" && this.page.frames_per_second > 30;
    },
    async pace() {
      const rest = 1000 / this.page.frames_per_second - HALF_A_REFRESH_MS; // the next paint makes it up
      if (rest > 2 * HALF_A_REFRESH_MS) await sleep(rest);
      await nextPaint();
    },
    onKey(event) {
      const isText = event.target.matches("input[type=text]");
      if (isText || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const name = BUTTONS.find((button) => button.key === event.key.toUpperCase())?.name;
      if (name) this.command(name === "play" && this.mode ? "pause" : name);
    },
  },
};
</script>
