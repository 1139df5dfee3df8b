<!-- The question and, a click away, the lesson or what the model is about. -->
<template>
  <section class="story" aria-label="Lesson">
    <h2>{{ story.question }}</h2>
    <button v-if="lesson || story.introduction || story.source" class="plain" :aria-expanded="String(open)" @click="open = !open">
      {{ lesson ? "What to watch and try" : "About this model" }}
    </button>
    <p v-if="story.changed" class="note">
      You have changed the set-up.
      <button class="plain" @click="$emit('visit', lesson.name)">Restore the lesson</button>
    </p>
    <p v-if="story.caveat" class="note caveat">{{ story.caveat }}</p>
    <div v-if="open" class="prompts">
      <template v-if="lesson">
        <p><b>Watch</b><span v-if="story.changed" class="quiet"> (in the lesson's own set-up)</span> {{ lesson.watch }}</p>
        <p><b>Try</b> {{ lesson.attempt }}</p>
      </template>
      <p v-else class="whole">{{ story.introduction }}</p>
      <p class="note whole">{{ lesson ? lesson.note : "" }} {{ story.source && "Source: " + story.source }}</p>
    </div>
  </section>
</template>

<script>
module.exports = {
  props: ["story"],
  data: () => ({ open: false }),
  computed: {
    lesson() {
      return this.story.lesson;
    },
  },
};
</script>
