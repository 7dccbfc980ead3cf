"""Long work on another thread, so that this one can go on drawing."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from threading import Thread
from typing import Generic, TypeVar

from mozu.core.progress import listening

T = TypeVar("T")


class BackgroundJob(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.stage, self.share = "", 0.0
        self._work, self._outcome, self._is_wanted = work, Future[T](), True
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def has_ended(self, patience: float = 0.0) -> bool:
        self._thread.join(patience)
        return not self._thread.is_alive()

    def result(self) -> T:
        """Raises what the work raised."""
        return self._outcome.result()

    def call_off(self) -> None:
        """The work ends when it next says how far it has come."""
        self._is_wanted = False

    def _run(self) -> None:
        try:
            with listening(self._note):
                self._outcome.set_result(self._work())
        except BaseException as error:
            self._outcome.set_exception(error)

    def _note(self, stage: str, share: float) -> None:
        if not self._is_wanted:
            raise CancelledError
        self.stage, self.share = stage, share
