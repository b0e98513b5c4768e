import dataclasses
import functools


def current(seconds):
    return seconds


def edited():
    return 1


def replaced(x):
    return x


@functools.cache
def wrapped():
    return 1


def dispatched(x, again=True):
    return call(dispatched, x, False) if again else 1


def call(function, *args):
    return function(*args)


LIMIT = 1


class Base:
    def embed(self, outputs):
        return outputs["default"]

    def run(self):
        return self.embed({"default": 7})


@dataclasses.dataclass
class Options:
    size: int = 0
