from unittest.mock import Mock

import pytest
from pump.control import RotorBlocked, restart_pump, start_pump, stop_pump


# @verifies CREQ_start
@pytest.mark.parametrize(("level_mm", "starts"), [(150, False), (151, True)])
def test_starts_on_high_water(level_mm, starts):
    motor = Mock()
    start_pump(motor, level_mm)
    assert motor.switch_on.called == starts


# @verifies CREQ_stop
def test_stops_on_a_blocked_rotor():
    motor = Mock()
    with pytest.raises(RotorBlocked):
        stop_pump(motor)
    assert motor.switch_off.called


# @verifies CREQ_restart
def test_does_not_restart_in_service():
    restarted = restart_pump(Mock(), "service")
    assert not restarted
