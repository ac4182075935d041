import pytest

from w2vgui.core.throttle import Throttle


@pytest.mark.parametrize(("cost", "rest"), [(0, 2), (0.25, 1.75), (1, 3)])
def test_a_turn_waits_for_the_gap_and_for_its_share(cost, rest):
    now = 0
    throttle = Throttle(gap=2, share=0.25, clock=lambda: now)
    assert throttle.is_due
    with throttle.turn():
        now += cost
    assert throttle.rest == rest and not throttle.is_due
    now += rest
    assert throttle.is_due


def test_a_wait_ends_when_the_share_grows():
    throttle = Throttle(share=0.001, clock=iter([0, 1, 1]).__next__)
    throttle.begin(cost=1)
    throttle.wait(lambda: setattr(throttle, "share", 1))
    assert throttle.share == 1
