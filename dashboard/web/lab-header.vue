<!-- The way to everything that is not the run itself. -->
<template>
  <header>
    <h1>Opinion Lab</h1>
    <template v-if="page">
      <lab-menu title="Lessons" v-slot="{ close }">
        <nav class="lessons" aria-label="Models and their lessons">
          <div v-for="group in page.menu" :key="group.model">
            <a class="model" :href="'?model=' + group.model" :aria-current="current(!lesson && group.model === page.model)"
              @click.exact.prevent="close(), $emit('change', 'model', group.model)">{{ group.title }}</a>
            <a v-for="(title, name) in group.lessons" :key="name" :href="'?lesson=' + name"
              :aria-current="current(lesson && lesson.name === name)"
              @click.exact.prevent="close(), $emit('visit', name)">{{ title }}</a>
          </div>
          <p class="note">A model's name opens it with no lesson.</p>
        </nav>
      </lab-menu>
      <button v-if="page.form" :aria-expanded="String(adjusting)" @click="$emit('update:adjusting', !adjusting)">Settings</button>
      <p class="place">{{ page.title }}{{ lesson ? ": " + lesson.title : "" }}</p>
      <lab-menu v-if="files" class="right" title="Download">
        <button v-for="(title, name) in files" :key="name" class="file" @click="ask('download', { name })">
          {{ title }} <span class="quiet">{{ name.split(".")[1].toUpperCase() }}</span>
        </button>
      </lab-menu>
      <lab-menu class="right" title="Share"><lab-share :address="page.address" :ask="ask"></lab-share></lab-menu>
    </template>
  </header>
</template>

<script>
module.exports = {
  props: ["page", "files", "adjusting", "ask"],
  computed: {
    lesson() {
      return this.page.story.lesson;
    },
  },
  methods: { current: (holds) => (holds ? "page" : null) },
};
</script>
