def replaced(x):
    return -x


def tenfold(original, *args):
    return 10 * original(*args)
