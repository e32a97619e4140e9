package yarnlab.conformance.fair;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import yarnlab.conformance.stub.Reflect;

/**
 * Fixes the orders that vary from one run of a ResourceManager to the next. Each is one that Hadoop could meet by
 * chance, and the one that yarnlab documents. Orders that follow from names or priorities are left to Hadoop.
 */
final class FixedOrder {
  private FixedOrder() {}

  /** Nodes are searched in the order that they joined. Their hash holds a port, which by default is any free one. */
  static void ofNodes(FairScheduler scheduler) {
    Reflect.set(scheduler.getNodeTracker(), "nodes", new LinkedHashMap<>());
  }

  /**
   * Hadoop reverses this map's tasks and keeps its AMs as they come, so that both end up newest first.
   * A container's hash holds the time at which the ResourceManager started.
   */
  static void ofContainers(FSSchedulerNode node) {
    Reflect.set(node, "launchedContainers", new LinkedHashMap<Object, Object>() {
      private static final long serialVersionUID = 1;

      @Override
      public Collection<Object> values() {
        List<Object> ordered = new ArrayList<>(size());
        for (Object info : super.values()) {
          ordered.add(Reflect.<RMContainer>get(info, "container").isAMContainer() ? 0 : ordered.size(), info);
        }
        return ordered;
      }
    });
  }

  /** No two attempts start in the same millisecond. */
  static void ofAttempt(FSAppAttempt attempt, long sequence) {
    Reflect.set(attempt, "startTime", sequence);
  }

  /** Queues that wait for another to empty are made in the order of their names. Hadoop hashes them by identity. */
  static void ofAwaitedQueues(FairScheduler scheduler) {
    Reflect.set(scheduler.getQueueManager(), "incompatibleQueuesPendingRemoval",
        new TreeSet<>(Comparator.comparing(task -> Reflect.<String>get(task, "queueToCreate"))));
  }
}
