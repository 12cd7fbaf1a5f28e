import math


def agree(one, other):
    """Whether two independent estimates lie within three standard errors of each other."""
    return abs(one.value - other.value) <= 3 / 1.96 * math.hypot(one.margin, other.margin)
