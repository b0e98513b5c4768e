"""Code for patches that depend on the chip, and for patches of inherited methods."""

import torch

from traced.lib import current_name as imported  # noqa: F401


def replaced(x):
    return x + 1


def replaced_inline(x):
    return x + 1


def wrapped(x):
    return x + 1


class Layer(torch.nn.Module):
    def forward(self, x):
        return x + 1


class Base(torch.nn.Module):
    def forward(self, x):
        return x + 1

    @classmethod
    def of_class(cls, x):
        return x + 1

    @staticmethod
    def static(x):
        return x + 1

    @property
    def step(self):
        return 1


class Child(Base):
    pass


class Heir(Base):
    pass
