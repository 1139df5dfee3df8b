<!-- An error in a model's code, at its line. -->
<template>
  <div class="fault" role="alert">
    <slot></slot>
    <p class="problem"><b v-if="fault.file">{{ fault.file }}, line {{ fault.line }}:</b> {{ fault.message }}</p>
    <pre v-if="fault.excerpt.length" class="listing"><span v-for="[number, text] in fault.excerpt" :key="number" class="line"
      :class="{ marked: number === fault.line }" :data-number="number" v-text="text + '\n'"></span></pre>
  </div>
</template>

<script>
module.exports = { props: ["fault"] };
</script>
