"""Reads the float in the bilge."""

from dataclasses import dataclass
from statistics import median

WINDOW = 5


class SensorOffline(Exception):
    """The float does not answer."""


@dataclass
class Reading:
    seconds: float
    level_mm: int


def read_level(port, clock):
    level_mm = port.read()
    if level_mm is None:
        raise SensorOffline(port.name)
    return Reading(clock.now(), level_mm)


def smooth_level(readings):
    return median(reading.level_mm for reading in readings[-WINDOW:])
