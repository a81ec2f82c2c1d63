"""Switches the motor."""

START_LEVEL_MM = 150
COOL_DOWN_SECONDS = 60


class RotorBlocked(Exception):
    """The motor draws current but does not turn."""


def start_pump(motor, level_mm):
    if level_mm > START_LEVEL_MM:
        motor.switch_on()


def stop_pump(motor):
    motor.switch_off()
    if motor.is_blocked():
        raise RotorBlocked(motor.serial)


# @implements CREQ_cool_down
def may_start(motor, clock):
    return clock.now() - motor.stopped_at >= COOL_DOWN_SECONDS


def restart_pump(motor, mode):
    if mode != "service":
        return False
    motor.switch_on()
    return True
