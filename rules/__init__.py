"""The papers' equations, each written once as a plain function that the agents call.

An edit to one takes effect when Python next loads it.
"""
