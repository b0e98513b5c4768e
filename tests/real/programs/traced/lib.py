"""An upstream to patch with traced.yaml. Unpatched, everything here adds 1 to its argument."""

import torch


def edited(x):
    return x + 1


def replaced(x, step: int = 1):
    return x + step


def replaced_inline(x):
    return x + 1


def wrapped(x, *, step=1):
    return x + step


def wrapped_inline(x):
    return x + 1


def wrapped_twice(x):
    return x + 1


def resigned(x, steps):
    return x + steps["default"]


def current_name(x):
    return x + 1


def drive(model, x):
    return model.advance(x, {"default": 1})


class Methods:
    def edited(self, x):
        return x + 1

    def replaced(self, x):
        return x + 1

    def wrapped(self, x):
        return x + 1

    @staticmethod
    def static(x):
        return x + 1

    @classmethod
    def of_class(cls, x):
        return x + 1

    @property
    def step(self):
        return 1

    def embed(self, x):
        return x + 1


class Edited(torch.nn.Module):
    def forward(self, x):
        return x + 1


class Replaced(torch.nn.Module):
    def forward(self, x):
        return x + 1


class Wrapped(torch.nn.Module):
    def forward(self, x):
        return x + 1


class WrappedInline(torch.nn.Module):
    def forward(self, x):
        return x + 1


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.size = 1

    def advance(self, x, steps):
        return x + steps["default"]

    def embed(self, x):
        return x + 1

    def forward(self, x):
        return self.embed(x)
