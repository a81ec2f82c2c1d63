<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="4" time="0.125" timestamp="2026-12-29T05:35:31.696740+00:00"><testcase classname="tests.test_control" name="test_starts_on_high_water[150-False]" time="0.002" /><testcase classname="tests.test_control" name="test_starts_on_high_water[151-True]" time="0.002" /><testcase classname="tests.test_control" name="test_stops_on_a_blocked_rotor" time="0.001" /><testcase classname="tests.test_control" name="test_does_not_restart_in_service" time="0.001"><failure message="assert not True">def test_does_not_restart_in_service():
        restarted = restart_pump(Mock(), "service")
&gt;       assert not restarted
E       assert not True

tests/test_control.py:26: AssertionError</failure></testcase></testsuite></testsuites>
