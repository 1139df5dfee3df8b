<!-- The whole page. All that it shows of the runs is the server's latest reply. -->
<template>
  <div class="lab" :class="{ adjusting }" :aria-busy="String(busy)" @save="saveFile($event.detail)" @keydown="guardList">
    <lab-header :page="page" :files="panels.length ? panels[0].files : null" :adjusting.sync="adjusting" :ask="ask"
      @visit="visit" @change="change"></lab-header>
    <lab-connection ref="connection" :send="request" @hook:mounted="begin" @reply="show" @busy="busy = $event"></lab-connection>
    <p v-if="notice" class="banner problem" role="alert">
      <span>{{ notice }}</span>
      <button class="plain" @click="notice = ''">Dismiss</button>
    </p>
    <div v-if="page" class="body">
      <lab-settings v-if="page.form" v-show="adjusting" :form="page.form" :model="page.model" :pending="pending"
        :refused="refused" :problems="problems" @change="change" @upload="upload" @typing="typing = $event"></lab-settings>
      <main>
        <lab-story :story="page.story" @visit="visit"></lab-story>
        <lab-missing v-if="page.missing" :missing="page.missing" @upload="upload" @change="change"></lab-missing>
        <div class="stage" :class="{ compared: scenes.length > 1 }">
          <lab-run v-for="(scene, index) in scenes" :key="index" :page="page" :heading="page.runs[index]"
            :scene="scene" :frame="frames[index]" :panel="panels[index]" :ask="ask" @change="change"
            @flip="alter('flip', { link: $event })" @repeat="$refs.transport.repeat($event)"></lab-run>
        </div>
      </main>
    </div>
    <lab-transport v-if="frames.length" ref="transport" :page="page" :frames="frames" :typing="typing" :ask="ask"
      @change="change" @start="reveal"></lab-transport>
  </div>
</template>

<script>
const NARROW = matchMedia("(max-width: 760px)"); // where the settings take the place of the runs

// Vue does not watch inside what is frozen, which matters for arrays of thousands.
const frozen = (items) => Object.freeze(items.map(Object.freeze));

module.exports = {
  data: () => ({
    page: null, scenes: [], frames: [], panels: [], problems: {}, notice: "",
    pending: {}, // the text of settings that were sent, and are not yet answered
    refused: {}, // the text of a setting that was not taken
    typing: false, adjusting: false, busy: true,
  }),
  destroyed() {
    removeEventListener("popstate", this.openAddress);
  },
  methods: {
    async begin() {
      addEventListener("popstate", this.openAddress);
      await this.openAddress();
      if (!NARROW.matches && !this.page?.story.lesson) this.adjusting = true;
    },
    jupyter_reply(text) {
      this.$refs.connection.receive(JSON.parse(text));
    },
    ask(action, details, options) {
      return this.$refs.connection.ask(action, details, options);
    },
    show({ page, scenes, frames, panels, problems, refused, notice, file }) {
      if (page) Object.assign(this, { page: Object.freeze(page), scenes: frozen(scenes) });
      if (frames) this.frames = frozen(frames);
      if (panels) this.panels = frozen(panels);
      if (problems) this.showProblems(problems);
      if (notice) this.notice = notice;
      if (file) this.saveFile(new File([file.text], file.name));
      // Play may be waiting behind the refused change, and would run what was not meant.
      if (refused) this.$refs.transport?.pause();
    },
    // Each goes beside its control, or above the page if it has none.
    showProblems(problems) {
      const { form } = this.page;
      const controls = form ? [form.seed, ...form.paces, ...form.controls].map(({ name }) => name) : [];
      if (form?.compared) controls.push("compare");
      const stray = Object.keys(problems).filter((name) => !controls.includes(name));
      Object.assign(this, { problems, refused: {}, notice: stray.map((name) => problems[name]).join(" ") });
      if (stray.length < Object.keys(problems).length) this.adjusting = true;
    },

    // Play stops as a change is asked for. By the time of the answer, it may have been pressed anew.
    async alter(action, details, { restarts = true, undoable = restarts, file } = {}) {
      if (restarts) this.$refs.transport?.stop();
      const reply = await this.ask(action, details, { file });
      const address = reply.page && `?${reply.page.address}`;
      if (address && address !== location.search) history[undoable ? "pushState" : "replaceState"](null, "", address);
      return reply;
    },
    open(query, options) {
      return this.alter("open", { query, origin: location.origin + location.pathname }, options);
    },
    openAddress() {
      return this.open(location.search, { undoable: false });
    },
    visit(lesson) {
      this.adjusting = false;
      this.open(`lesson=${lesson}`);
    },
    async change(name, value) {
      const text = String(value);
      this.$set(this.pending, name, text);
      if (name === "model") this.adjusting = !NARROW.matches;
      const reply = await this.alter("change", { name, text }, { restarts: !this.page.presentation.includes(name) });
      if (reply.refused) this.refused = { [name]: text };
      if (this.pending[name] === text) this.$delete(this.pending, name);
    },
    upload(name, file) {
      // The server explains the limit when it gets a name and no content.
      const content = file.size <= this.page.largest_upload ? file : undefined;
      this.alter("upload", { name, file_name: file.name }, { file: content });
    },

    async reveal(command) {
      if (NARROW.matches) this.adjusting = false;
      await this.$nextTick();
      if (command === "repeat") this.$el.querySelector(".panel").scrollIntoView({ block: "nearest" });
    },
    saveFile(file) {
      const link = document.createElement("a");
      Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    },
    // In a closed list a browser makes every arrow or letter a choice. Here a choice restarts the run.
    guardList(event) {
      const { target, key } = event;
      if (!target.matches("select") || event.ctrlKey || event.metaKey || event.altKey) return;
      const moves = /^(Arrow|Page|Home|End)/.test(key) && target.showPicker;
      if (moves || /^\S$/.test(key)) event.preventDefault();
      if (moves) target.showPicker();
    },
  },
};
</script>
