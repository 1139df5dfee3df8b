<!-- The browser's half of protocol.py: one numbered request at a time, sent until it is answered. -->
<template>
  <p v-if="!connected" class="banner status" role="status">
    <span>The server cannot be reached. The page will go on when it is back.</span>
    <button class="plain" @click="reload">Reload</button>
  </p>
  <p v-else-if="late" class="banner status" role="status">
    Waiting for the server…{{ warm ? "" : " It has just started, and may need a minute to prepare the models." }}
  </p>
</template>

<script>
const LATE_MS = 2000;
const LONGEST_WAIT_MS = 30000; // before a request is sent again
const RECONNECT_MS = 4000;

module.exports = {
  props: ["send"],
  data: () => ({ waiting: 0, late: false, warm: false, connected: true }),
  watch: {
    waiting(count) {
      this.$emit("busy", count > 0);
    },
    connected(connected) {
      clearInterval(this.redial);
      // Solara's own attempts grow rare, and then stop for good.
      if (!connected) this.redial = setInterval(() => solara.debug.kernel().reconnect().catch(() => {}), RECONNECT_MS);
      else if (this.open) this.transmit();
    },
  },
  created() {
    // Numbers start from the clock, so they still rise if Solara builds the page a second time.
    Object.assign(this, { queue: Promise.resolve(), number: Math.ceil(1000 * performance.now()), version: -1 });
    this.unwatch = window.app.$watch("connectionStatus", (status) => (this.connected = status === "connected"));
  },
  destroyed() {
    this.unwatch();
    clearInterval(this.redial);
    clearTimeout(this.retry);
  },
  methods: {
    // Gives the reply, or an empty one if the request is no longer `wanted` when its turn comes.
    ask(action, details = {}, { brief = false, file, wanted = () => true, quiet = false, ...options } = {}) {
      const exchange = async () => {
        const buffers = file && [await file.arrayBuffer()];
        if (!wanted()) return {};
        const request = { number: ++this.number, version: this.version, action, details, brief };
        return new Promise((resolve) => {
          this.open = { request, buffers, resolve, options };
          this.lateness = setTimeout(() => (this.late = true), LATE_MS);
          this.transmit();
        });
      };
      this.waiting += !quiet;
      return (this.queue = this.queue.then(exchange, exchange).finally(() => (this.waiting -= !quiet)));
    },
    askIfIdle(action) {
      if (!this.open && !this.waiting) this.ask(action, {}, { brief: true, quiet: true });
    },
    // A file may simply be slow to send, and copies of it would make that worse.
    transmit(wait = this.open.buffers ? LONGEST_WAIT_MS : LATE_MS) {
      clearTimeout(this.retry);
      if (!this.connected) return;
      this.send(this.open.request, this.open.buffers);
      this.retry = setTimeout(() => this.transmit(Math.min(2 * wait, LONGEST_WAIT_MS)), wait);
    },
    receive(reply) {
      if (reply.number !== this.open?.request.number) return;
      const { resolve, options } = this.open;
      [this.retry, this.lateness].forEach(clearTimeout);
      Object.assign(this, { open: null, late: false, warm: reply.warm, version: reply.version ?? this.version });
      this.$emit("reply", reply, options);
      resolve(reply);
    },
    reload: () => location.reload(),
  },
};
</script>
