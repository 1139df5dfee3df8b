"""Echo chambers from one cascade (Fränken and Pilditch 2021)."""
