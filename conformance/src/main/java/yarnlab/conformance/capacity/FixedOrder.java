package yarnlab.conformance.capacity;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.AbstractComparatorOrderingPolicy;
import org.apache.hadoop.yarn.server.scheduler.SchedulerRequestKey;
import yarnlab.conformance.stub.Reflect;

/**
 * Pins what Hadoop leaves to the wall clock and to the hashes of node and container ids, by swapping collections for
 * ordered ones. Hashes of queue, label and user names stay as they are, since a scenario determines those.
 */
final class FixedOrder {
  private FixedOrder() {}

  static void ofNodes(CapacityScheduler scheduler) {
    Reflect.set(Reflect.get(scheduler, "nodeTracker"), "nodes", new LinkedHashMap<>());
  }

  /** Has the node list its containers by id, and returns their ids in the order in which they started. */
  static Set<ContainerId> ofContainers(SchedulerNode node) {
    Set<ContainerId> started = new LinkedHashSet<>();
    Reflect.set(node, "launchedContainers", new TreeMap<ContainerId, Object>() {
      @Override
      public Object put(ContainerId id, Object container) {
        started.add(id);
        return super.put(id, container);
      }

      @Override
      public Object remove(Object id) {
        started.remove(id);
        return super.remove(id);
      }
    });
    return started;
  }

  /** Says that each leaf lists its apps as its own comparator has them, pair by pair. */
  static boolean holdsForApps(CapacityScheduler scheduler) {
    for (CSQueue queue : scheduler.getCapacitySchedulerQueueManager().getQueues().values()) {
      if (queue.getAbstractUsersManager() == null) {
        continue;
      }
      AbstractComparatorOrderingPolicy<FiCaSchedulerApp> policy = Reflect.call(queue, "getOrderingPolicy");
      List<FiCaSchedulerApp> apps = List.copyOf(policy.getSchedulableEntities());
      for (int later = 1; later < apps.size(); later++) {
        FiCaSchedulerApp app = apps.get(later);
        if (apps.subList(0, later).stream().anyMatch(earlier -> policy.getComparator().compare(earlier, app) >= 0)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Makes attempts start one after another, and lists one request's reservations by node and all of them by id. */
  static void ofAttempt(FiCaSchedulerApp attempt, long startTime) {
    CapacityApi.setStartTime(attempt, startTime);
    Reflect.set(attempt, "reservedContainers", new TreeMap<SchedulerRequestKey, Map<NodeId, RMContainer>>() {
      @Override
      public Map<NodeId, RMContainer> get(Object key) {
        return computeIfAbsent((SchedulerRequestKey) key, absent -> new TreeMap<>());
      }

      @Override
      public Set<Map.Entry<SchedulerRequestKey, Map<NodeId, RMContainer>>> entrySet() {
        Map<NodeId, RMContainer> byId = new LinkedHashMap<>();
        values().stream().flatMap(ofRequest -> ofRequest.values().stream()).sorted()
            .forEach(reserved -> byId.put(reserved.getReservedNode(), reserved));
        return isEmpty() ? Set.of() : Set.of(Map.entry(firstKey(), byId));
      }
    });
  }
}
