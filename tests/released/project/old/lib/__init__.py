def former(seconds):
    return seconds
