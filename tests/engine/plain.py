"""Agents as plain Python objects, with no columns and no compiler: what a program should mean."""

import numpy as np

from engine.randomness import Random, shuffling_key
from engine.streams import permutation


class PlainLink:
    def __init__(self, other, values):
        vars(self).update(other=other, values=values)

    def __getattr__(self, name):
        return self.values[name]

    def __setattr__(self, name, value):
        self.values[name] = value


class PlainAgent:
    def __init__(self, model, index):
        pass

    def __setattr__(self, name, value):
        value = value.copy() if isinstance(value, np.ndarray) else value
        if self.model.acting is self:
            self.model.overwritten.setdefault(name, vars(self).get(name))
        object.__setattr__(self, name, value.item() if isinstance(value, np.generic) else value)

    @property
    def random(self):
        return self.model.random

    @property
    def neighbors(self):
        return list(self._links)

    @property
    def links(self):
        return [PlainLink(*each) for each in self._links.items()]

    def link(self, other, sign=1, weight=1):
        if other is self:
            raise ValueError
        values = self._links.setdefault(other, {})
        values.update(sign=sign, weight=weight)
        other._links[self] = values

    def unlink(self, other):
        if other not in self._links:
            raise ValueError
        del self._links[other], other._links[self]

    def is_linked(self, other):
        return other in self._links


class PlainAgents(list):
    def __init__(self, model, agents):
        super().__init__(agents)
        self.model = model

    def do(self, verb, /, *arguments, **keywords):
        for agent in self:
            getattr(agent, verb)(*arguments, **keywords)

    def shuffle_do(self, verb, /, *arguments, **keywords):
        order = permutation(shuffling_key(self.model.random), len(self))
        PlainAgents(self.model, [self[place] for place in order]).do(verb, *arguments, **keywords)

    def do_together(self, verb, /, *arguments, **keywords):
        model, held = self.model, []
        for agent in self:
            model.acting, model.overwritten = agent, {}
            getattr(agent, verb)(*arguments, **keywords)
            held.append((agent, {name: vars(agent)[name] for name in model.overwritten}))
            vars(agent).update(model.overwritten)
        model.acting = None
        for agent, values in held:
            vars(agent).update(values)

    def select(self, wanted):
        return PlainAgents(self.model, filter(wanted, self))

    def get(self, name):
        return [getattr(agent, name) for agent in self]

    def set(self, name, value):
        for agent in self:
            setattr(agent, name, value)


class PlainModel:
    def __init__(self, graph, seed):
        self.steps, self.running, self.acting = 0, True, None
        self.random, self.rng = Random(seed), np.random.default_rng(seed)
        self.agents = PlainAgents(self, [object.__new__(self.agent_class) for _ in graph])
        for index, agent in enumerate(self.agents):
            vars(agent).update(model=self, index=index, unique_id=index + 1, _links={})
        for one, other in sorted(map(sorted, graph.edges)):
            self.agents[one].link(self.agents[other])
        self.prepare()
        for agent in self.agents:
            agent.__init__(self, agent.index)

    def __setattr__(self, name, value):
        value = value.copy() if isinstance(value, np.ndarray) else value
        object.__setattr__(self, name, value.item() if isinstance(value, np.generic) else value)

    def prepare(self):
        pass

    def run(self, steps):
        while self.running and self.steps < steps:
            self.steps += 1
            self.step()
