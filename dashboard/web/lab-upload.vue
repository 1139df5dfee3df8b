<template>
  <label class="upload">Upload a file<input type="file" :aria-label="'Upload a file: ' + name" @change="choose($event.target)"></label>
</template>

<script>
module.exports = {
  props: ["name"],
  methods: {
    choose(input) {
      if (input.files.length) this.$emit("upload", input.files[0]);
      input.value = ""; // so that the same file, once corrected, can be chosen again
    },
  },
};
</script>
