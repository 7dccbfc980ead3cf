"""Token buckets, which bound how often something may happen."""

from collections.abc import Hashable
from dataclasses import dataclass, field


@dataclass(slots=True)
class TokenBucket:
    rate: float  # a second
    burst: float
    _spent: float = 0.0
    _at: float = 0.0

    def allows(self, now: float, amount: float = 1.0) -> bool:
        """If so, it is spent."""
        self._spent, self._at = max(0.0, self._spent - max(0.0, now - self._at) * self.rate), now
        if self._spent + amount > self.burst:
            return False
        self._spent += amount
        return True

    def charge(self, amount: float) -> None:
        """For what is known only afterwards. It may run into debt."""
        self._spent += amount


@dataclass(slots=True)
class TokenBuckets:
    """One for each key, of the most recent few."""

    rate: float
    burst: float
    most: int = 1024
    _buckets: dict[Hashable, TokenBucket] = field(default_factory=dict)

    def allows(self, key: Hashable, now: float) -> bool:
        bucket = self._buckets[key] = self._buckets.pop(key, TokenBucket(self.rate, self.burst))
        if len(self._buckets) > self.most:
            del self._buckets[next(iter(self._buckets))]
        return bucket.allows(now)
