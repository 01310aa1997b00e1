"""A simulated depot, a comparison of texts, and exact arithmetic."""
import difflib
import heapq
import re
import textwrap
from collections import defaultdict, deque


class Dice(object):
    def __init__(self, seed):
        self.seed = seed

    def roll(self, bound):
        self.seed = self.seed * 16807 % 2147483647
        return int(self.seed % bound)


class OutOfStock(Exception):
    pass


class Depot(object):
    def __init__(self):
        self.stock = defaultdict(int)
        self.recent = deque(maxlen=20)
        self.missed = 0

    def take(self, item, count):
        if self.stock[item] < count:
            raise OutOfStock(item)
        self.stock[item] -= count
        self.recent.append('%s x%d' % (item, count))

    @property
    def total(self):
        return sum(self.stock.itervalues())


def supplier(depot, dice, items):
    while True:
        depot.stock[items[dice.roll(len(items))]] += 12
        yield 1 + dice.roll(5)


def customer(depot, dice, items):
    while True:
        try:
            depot.take(items[dice.roll(len(items))], count=1 + dice.roll(4))
        except OutOfStock:
            depot.missed += 1
        yield 1 + dice.roll(9)


def simulate(dice, items):
    depot = Depot()
    actors = [role(depot, dice, items) for role in [supplier] * 2 + [customer] * 12]
    agenda = [(0, i) for i in range(len(actors))]
    while agenda[0][0] < 500:
        time, i = heapq.heappop(agenda)
        heapq.heappush(agenda, (time + next(actors[i]), i))
    return depot.total, depot.missed, list(depot.recent)


def revise(dice, text):
    old = textwrap.wrap(text, 60)
    new = [line.title() if dice.roll(8) == 0 else line for line in old if dice.roll(15)]
    return list(difflib.unified_diff(old, new, n=1))


def commonest(text):
    counts = {}
    for word in re.findall(r'[a-z]+', text.lower()):
        counts[word] = counts.get(word, 0) + 1
    return [word for word, _ in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:40]]


def partitions(n):
    ways = [1] + [0] * n
    for part in xrange(1, n + 1):
        for total in xrange(part, n + 1):
            ways[total] += ways[total - part]
    return ways[n]


def work(seed, text):
    dice = Dice(seed)
    return repr([simulate(dice, commonest(text)), revise(dice, text), partitions(120 + dice.roll(40))])
