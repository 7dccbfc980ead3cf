import pytest

from mozu.app.frontend.frame_limiter import FrameLimiter, frame_rate_limit
from mozu.core.errors import CommandError
from mozu.core.settings import options


class Machine:
    """Whose every sleep is a millisecond too long."""

    def __init__(self):
        self.time, self.done = 0.0, []
        self.limiter = FrameLimiter(self, lambda: self.time, self.sleep)

    def sleep(self, seconds):
        self.time += seconds + 0.001
        self.done.append("sleep")

    def present(self):
        self.done.append("present")

    def take_events(self):
        self.done.append("input")

    def frame(self, work, limit):
        self.time += work
        self.limiter.wait(limit)
        return self.limiter.seconds


@pytest.mark.parametrize("limit", [30, 144, 300])
def test_the_rate_is_kept_though_work_varies_and_sleep_overshoots(limit):
    machine = Machine()
    seconds = [machine.frame(0.0005 * (number % 4), limit) for number in range(limit)]
    assert seconds[1:] == pytest.approx([1 / limit] * (limit - 1))


def test_the_picture_is_shown_before_the_wait_and_input_is_taken_after_it():
    (machine := Machine()).frame(0.002, 60)
    assert machine.done == ["present", "sleep", "input"]


def test_slow_frames_and_unlimited_ones_never_wait_and_none_is_hurried_after_a_stall():
    machine = Machine()
    assert [machine.frame(*each) for each in ((0.001, 0), (0.5, 60))] == [0.001, 0.5] and not machine.done
    assert min(machine.frame(0.001, 60) for _ in range(5)) == pytest.approx(1 / 60)


def test_menus_and_a_window_in_the_background_draw_less():
    def limits(fps_max):
        cases = (False, True, False), (True, True, False), (False, False, False), (False, False, True)
        return [frame_rate_limit(fps_max, *case) for case in cases]

    assert (limits(0), limits(144), limits(20)) == ([0, 60, 30, 60], [144, 60, 30, 60], [20] * 4)


def test_a_limit_at_which_the_game_would_lose_time_is_refused():
    assert (options.FPS_MAX.parse("0"), options.FPS_MAX.parse("144")) == (0, 144)
    with pytest.raises(CommandError, match="from 10 to 1000, or 0"):
        options.FPS_MAX.parse("3")
