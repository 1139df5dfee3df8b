<!-- The link to this set-up, at an address that others can reach. -->
<template>
  <div v-if="invitation" class="share" data-testid="share">
    <p v-if="invitation.is_private">
      Only this computer can open this link. For a room, start the server with <code>--host 0.0.0.0</code>.
    </p>
    <img v-else-if="invitation.picture" :src="invitation.picture" alt="A QR code of the link">
    <p class="link">{{ invitation.link }}</p>
    <button v-if="invitations.length > 1" @click="turn++">Try this computer's next address</button>
  </div>
</template>

<script>
module.exports = {
  props: ["address", "ask"],
  data: () => ({ invitations: [], turn: 0 }),
  computed: {
    invitation() {
      return this.invitations[this.turn % this.invitations.length];
    },
  },
  watch: {
    address: {
      immediate: true,
      async handler() {
        this.invitations = (await this.ask("share")).invitations ?? [];
      },
    },
  },
};
</script>
