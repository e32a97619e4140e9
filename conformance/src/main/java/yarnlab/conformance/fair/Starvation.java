package yarnlab.conformance.fair;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.Answer;
import yarnlab.conformance.stub.Reflect;

/**
 * Reads shortfalls and their clocks. Hadoop names a shortfall only once its timeout is over, so its own test is run
 * with the clock set back that far, and what the test changes is then put back.
 */
final class Starvation {
  private final long nowMs;
  private final boolean preempts;

  Starvation(FairScheduler scheduler) {
    nowMs = scheduler.getClock().getTime();
    preempts = Reflect.get(scheduler, "preemptionThread") != null;
  }

  void write(ObjectNode json, FSQueue leaf) {
    probe(json, "min-share", leaf, "minShareStarvation", "lastTimeAtMinShare",
        Reflect.<Long>call(leaf, "getMinSharePreemptionTimeout"));
  }

  void write(ObjectNode json, FSAppAttempt attempt) {
    Resource stored = Reflect.get(attempt, "fairshareStarvation");
    probe(json, "fair-share", attempt, "fairShareStarvation", "lastTimeAtFairShare",
        Reflect.<Long>call(attempt.getQueue(), "getFairSharePreemptionTimeout"));
    Reflect.set(attempt, "fairshareStarvation", stored);
  }

  private void probe(ObjectNode json, String kind, Object owner, String test, String clock, long timeoutMs) {
    long sinceMs = Reflect.get(owner, clock);
    long longAgoMs = nowMs - Math.max(timeoutMs, 1);
    Reflect.set(owner, clock, longAgoMs);
    Resource shortfall = Reflect.call(owner, test);
    // The test restarts the clock of one that is not starved.
    boolean starved = Reflect.<Long>get(owner, clock) == longAgoMs;
    Reflect.set(owner, clock, sinceMs);
    // Before YARN-6964 the test also gives what a leaf holds beyond its minimum, which its caller cuts off.
    shortfall = Resources.subtractFromNonNegative(Resources.clone(shortfall), Resources.none());
    if (!starved || Resources.isNone(shortfall)) {
      json.putNull("starvation");
      return;
    }
    boolean timesOut = preempts && timeoutMs < Long.MAX_VALUE / 2;
    ObjectNode starvation = json.putObject("starvation").put("kind", kind);
    starvation.put("dueMs", timesOut ? Math.max(sinceMs + timeoutMs, 0) : -1);
    Answer.put(starvation, "short", shortfall);
  }
}
