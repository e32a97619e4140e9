package yarnlab.conformance.live;

import java.util.concurrent.atomic.AtomicLong;

/** The scenario's time, in real milliseconds. It also keeps how far the machine has fallen behind it. */
final class Clock {
  private static final long A_DAY_MS = 86_400_000;

  /** Until start is called, 0 s lies far ahead, so that the warm-up happens at negative times. */
  private volatile long zeroEpochMs = System.currentTimeMillis() + A_DAY_MS;
  private final AtomicLong latestMs = new AtomicLong();

  void start(long epochMs) {
    zeroEpochMs = epochMs;
  }

  long now() {
    return at(System.currentTimeMillis());
  }

  long at(long epochMs) {
    return epochMs - zeroEpochMs;
  }

  void sleepUntil(long ms) throws InterruptedException {
    Thread.sleep(Math.max(0, ms - now()));
  }

  /** The first time after now that is a whole number of intervals from the phase. */
  long next(long phaseMs, long intervalMs) {
    long now = now();
    return now + intervalMs - Math.floorMod(now - phaseMs, intervalMs);
  }

  /** Notes that something which was due at a time is done. */
  void done(long dueMs) {
    if (dueMs >= 0) {
      latestMs.accumulateAndGet(now() - dueMs, Math::max);
    }
  }

  long latestMs() {
    return latestMs.get();
  }
}
