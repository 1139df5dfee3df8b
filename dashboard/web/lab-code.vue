<!-- The code that runs, and programs that make the screen again. It can be read and copied, never sent. -->
<template>
  <div class="code" data-testid="code">
    <p class="sizes">
      <button v-for="part in code.parts" :key="part" :aria-pressed="String(part === code.part)" @click="$emit('read', part)">{{ part }}</button>
      <span class="copies">
        <button v-for="(text, part) in code.programs" :key="part" :aria-pressed="String(part === code.part)"
          @click="copy(part)">{{ part }}</button>
      </span>
    </p>
    <p v-if="copied && copied.text === code.programs[code.part]" class="note" role="status">
      {{ copied.worked ? "Copied. Paste it into a file, and run that with Python." : "Select the program and copy it." }}
    </p>
    <div ref="listing" class="listing" tabindex="0" :aria-label="code.part">
      <template v-for="(piece, place) in code.pieces">
        <h5 v-if="piece.file">{{ piece.file }}</h5>
        <pre><span v-for="(line, offset) in piece.lines" class="line" :data-number="piece.file && piece.first_line + offset"
          :class="{ marked: isMarked(place, piece.first_line + offset) }"><span v-for="[style, text] in line" :class="style" v-text="text"></span>{{ "\n" }}</span></pre>
      </template>
    </div>
  </div>
</template>

<script>
module.exports = {
  props: ["code"],
  data: () => ({ copied: null }),
  computed: {
    opened() {
      return `${this.code.part} ${this.code.marked}`;
    },
  },
  watch: {
    opened: {
      immediate: true,
      async handler() {
        await this.$nextTick();
        const { listing } = this.$refs;
        listing.scrollTop = (listing.querySelector(".marked")?.offsetTop ?? 0) - 24;
        if (this.code.marked) listing.focus();
      },
    },
  },
  methods: {
    isMarked(piece, line) {
      const [owner, first, end] = this.code.marked ?? [];
      return piece === owner && first <= line && line < end;
    },
    // A room's address is plain http, where a page may not use the newer way to the clipboard.
    copy(part) {
      const text = this.code.programs[part];
      const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
      document.addEventListener("copy", fill);
      this.copied = { text, worked: document.execCommand("copy") };
      document.removeEventListener("copy", fill);
      this.$emit("read", part);
    },
  },
};
</script>
