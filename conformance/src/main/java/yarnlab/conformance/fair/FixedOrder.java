package yarnlab.conformance.fair;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSParentQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import yarnlab.conformance.stub.Reflect;

/**
 * Replaces the hash tables whose order the Fair Scheduler happens to follow by ordered ones. Each gives an order that
 * Hadoop could have met by chance, and it is the one that yarnlab documents.
 */
final class FixedOrder {
  private FixedOrder() {}

  /** Nodes are searched in the order that they joined. */
  static void ofNodes(FairScheduler scheduler) {
    Reflect.set(scheduler.getNodeTracker(), "nodes", new LinkedHashMap<>());
  }

  /** Hadoop reverses this map's tasks and keeps its AMs as they come, so that both end up newest first. */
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

  /** No two attempts start in the same millisecond, and requests are listed by priority. */
  static void ofAttempt(FSAppAttempt attempt, long sequence) {
    Reflect.set(attempt, "startTime", sequence);
    Reflect.set(attempt.getAppSchedulingInfo(), "schedulerKeyToAppPlacementAllocator", new ConcurrentSkipListMap<>());
  }

  /** Queues that wait for another to empty are made in the order of their names. */
  static void ofAwaitedQueues(FairScheduler scheduler) {
    Reflect.set(scheduler.getQueueManager(), "incompatibleQueuesPendingRemoval",
        new TreeSet<>(Comparator.comparing(task -> Reflect.<String>get(task, "queueToCreate"))));
  }

  /** Siblings are listed by name. */
  static void ofQueues(FairScheduler scheduler) {
    for (FSQueue queue : scheduler.getQueueManager().getQueues()) {
      if (queue instanceof FSParentQueue) {
        Reflect.<List<FSQueue>>get(queue, "childQueues").sort(Comparator.comparing(FSQueue::getName));
      }
    }
  }
}
