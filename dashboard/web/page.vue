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
        :refused="refused" :problems="problems" @change="change" @upload="upload" @typing="typing = $event"
        :picking="isPicking" @picking="startPicking" @sample="ask('sample', { name: $event })"></lab-settings>
      <main>
        <lab-story :story="page.story" @visit="visit"></lab-story>
        <lab-question v-if="question" :key="question.doubt" :question="question" @dismiss="question = null"
          @answer="alter('answer', { keyword: question.keyword, text: $event })"></lab-question>
        <lab-fault v-if="page.failure" class="card failure" :fault="page.failure">
          <h3>{{ page.title }} cannot be run</h3>
          <p v-if="page.is_watched">Mend the file and save it, and this page will try again.</p>
        </lab-fault>
        <p v-if="isPicking" class="banner picking" role="status">
          <span>Click each {{ scenes[0].noun.toLowerCase() }} to reach in run B: {{ page.form.second.picked }} picked.</span>
          <button @click="picking = false">Done</button>
        </p>
        <lab-missing v-if="page.missing" :missing="page.missing" @upload="upload" @change="change"></lab-missing>
        <div v-if="scenes.length" class="stage" :class="{ compared: scenes.length > 1, shared: panels[0].shared }">
          <lab-run v-for="(scene, index) in scenes" :key="index" :page="page" :heading="page.runs[index]"
            :scene="scene" :frame="frames[index]" :panel="panels[index]" :has-panel="!(index && panels[0].shared)"
            :problems="problems" :ask="ask" @change="change" @flip="alter('flip', { link: $event })" @select="select"
            @repeat="$refs.transport.repeat($event)" @explore="$refs.transport.command('explore')" @watch="watch"></lab-run>
        </div>
      </main>
    </div>
    <lab-transport v-if="frames.length" ref="transport" :page="page" :status="status" :typing="typing" :ask="ask"
      @change="change" @start="reveal" @fork="fork"></lab-transport>
  </div>
</template>

<script>
const NARROW = matchMedia("(max-width: 760px)"); // where the settings take the place of the runs

const WATCH_MS = 700; // between looks at a user's file

// Vue does not watch inside what is frozen, which matters for arrays of thousands.
const frozen = (items) => Object.freeze(items.map(Object.freeze));

module.exports = {
  data: () => ({
    page: null, scenes: [], frames: [], panels: [], status: null, problems: {}, notice: "",
    question: null, // that the reader has asked about a file
    pending: {}, // the text of settings that were sent, and are not yet answered
    refused: {}, // the text of a setting that was not taken
    typing: false, adjusting: false, picking: false, busy: true,
  }),
  computed: {
    isPicking() {
      return this.picking && this.scenes.length > 0 && Number.isInteger(this.page.form.second?.picked);
    },
  },
  destroyed() {
    clearInterval(this.watcher);
    removeEventListener("popstate", this.openAddress);
  },
  methods: {
    async begin() {
      addEventListener("popstate", this.openAddress);
      this.watcher = setInterval(this.lookForEdits, WATCH_MS);
      await this.openAddress();
      if (!NARROW.matches && !this.page?.story.lesson) this.adjusting = true;
    },
    lookForEdits() {
      if (this.page?.is_watched && !document.hidden) this.$refs.connection.askIfIdle("check");
    },
    jupyter_reply(text) {
      this.$refs.connection.receive(JSON.parse(text));
    },
    ask(action, details, options) {
      return this.$refs.connection.ask(action, details, options);
    },
    show({ page, scenes, frames, status, panels, problems, refused, question, notice, file }, { undoable }) {
      if (page) Object.assign(this, { page: Object.freeze(page), scenes: frozen(scenes) });
      if (page && `?${page.address}` !== location.search) history[undoable ? "pushState" : "replaceState"](null, "", `?${page.address}`);
      // A frame leaves out what has not changed.
      if (frames) this.frames = frozen(frames.map((frame, run) => ({ ...this.frames[run], ...frame })));
      if (status) this.status = Object.freeze(status);
      if (panels) this.panels = frozen(panels);
      if (problems) this.showProblems(problems);
      if (problems) this.question = question ?? null;
      if (question && NARROW.matches) this.adjusting = false;
      if (notice) this.notice = notice;
      if (file) this.saveFile(new File([file.text], file.name));
      // Play may be waiting behind the refused change, and would run what was not meant.
      if (refused) this.$refs.transport?.pause();
    },
    // Each goes beside its control, or above the page if it has none.
    showProblems(problems) {
      const { form } = this.page;
      const second = form?.second ? [form.second.fork, ...form.second.controls, { name: "compare" }] : [];
      const controls = form ? [form.seed, ...form.paces, ...form.controls, ...second].map(({ name }) => name) : [];
      const inPanel = this.panels[0]?.name === "Explore" ? ["explore", "runs"] : [];
      const stray = Object.keys(problems).filter((name) => ![...controls, ...inPanel].includes(name));
      Object.assign(this, { problems, refused: {}, notice: stray.map((name) => problems[name]).join(" ") });
      if (controls.some((name) => name in problems)) this.adjusting = true;
    },

    // Play stops as a change is asked for. By the time of the answer, it may have been pressed anew.
    alter(action, details, { restarts = true, undoable = restarts, file } = {}) {
      if (restarts) this.$refs.transport?.stop();
      return this.ask(action, details, { file, undoable });
    },
    open(query, options) {
      return this.alter("open", { query, origin: location.origin + location.pathname }, options);
    },
    openAddress() {
      return this.open(location.search, { undoable: false });
    },
    visit(lesson) {
      Object.assign(this, { adjusting: false, picking: false });
      this.open(`lesson=${lesson}`);
    },
    async change(name, value) {
      const text = String(value);
      this.$set(this.pending, name, text);
      if (name === "model") this.adjusting = !NARROW.matches;
      if (name === "explore" || name === "runs") this.$refs.transport.stop("explore");
      const reply = await this.alter("change", { name, text }, { restarts: !this.page.presentation.includes(name) });
      if (reply.refused) this.refused = { [name]: text };
      if (this.pending[name] === text) this.$delete(this.pending, name);
    },
    upload(name, file) {
      // The server explains the limit when it gets a name and no content.
      const content = file.size <= this.page.largest_upload ? file : undefined;
      this.alter("upload", { name, file_name: file.name }, { file: content });
    },
    fork() {
      this.adjusting = true;
      this.alter("fork");
      this.$el.querySelector("aside").scrollTop = 0;
    },
    startPicking(picking) {
      this.picking = picking;
      if (NARROW.matches) this.adjusting = !picking;
    },
    select(agent) {
      if (!this.isPicking) this.ask("select", { agent });
      else if (agent !== null) this.alter("pick", { agent });
    },
    async watch(details) {
      const { refused } = await this.alter("watch", details);
      if (!refused) this.$refs.transport.command("play");
      this.$el.querySelector(".scene").scrollIntoView({ block: "nearest" });
    },

    async reveal(command) {
      if (NARROW.matches) this.adjusting = false;
      this.picking = false;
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
