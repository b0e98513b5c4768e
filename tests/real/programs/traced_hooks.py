"""What the `with` of traced.yaml names."""


def add_ten(x, step=10):
    return x + step


def method_add_ten(self, x):
    return x + 10


def tenfold(original, *args, **kwargs):
    return original(*args, **kwargs) * 10
