package yarnlab.conformance.capacity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.ActivitiesManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.AllocationActivity;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.NodeAllocation;
import yarnlab.conformance.stub.Reflect;

/** What Hadoop's activities manager recorded of the last round of heartbeats: whom it passed over, and why. */
final class Activities {
  /** The subject is a queue's path or an application id. rank is null unless one request of the app was looked at. */
  record Refusal(String subject, Integer rank, String why) {}

  /** Recording would count against Hadoop in a benchmark. */
  private static final boolean RECORDING = Integer.getInteger("describe.every") == null;

  private final ActivitiesManager recorder;
  private final Map<String, List<Refusal>> byPartition = new HashMap<>();

  Activities(Manager manager) {
    recorder = manager.scheduler.getActivitiesManager();
  }

  /** Drops what was recorded, because the cluster is no longer as it was then. */
  void forget() {
    byPartition.clear();
  }

  List<Refusal> in(String partition) {
    return byPartition.getOrDefault(partition, List.of());
  }

  void record(SchedulerNode node, Runnable heartbeat) {
    if (!RECORDING) {
      heartbeat.run();
      return;
    }
    recorder.recordNextNodeUpdateActivities(node.getNodeID().toString());
    heartbeat.run();
    CapacityApi.forgetHistory(recorder);
    Map<NodeId, List<NodeAllocation>> completed = Reflect.get(recorder, "completedNodeAllocations");
    List<NodeAllocation> allocations = completed.remove(node.getNodeID());
    if (allocations != null && !allocations.isEmpty()) {
      read(allocations.get(0), byPartition.computeIfAbsent(node.getPartition(), partition -> new ArrayList<>()));
    }
  }

  /** Activities come from the inside out: a node's, its request's, its app's, and then those of the queues above. */
  private static void read(NodeAllocation allocation, List<Refusal> refusals) {
    String why = "";
    Integer rank = null;
    for (AllocationActivity activity : Reflect.<List<AllocationActivity>>get(allocation, "allocationOperations")) {
      if (why.isEmpty()) {
        why = Objects.requireNonNullElse(Reflect.get(activity, "diagnostic"), "");
      }
      if (CapacityApi.isOfRequest(activity)) {
        rank = CapacityApi.rankOf(activity);
      } else if (!CapacityApi.isOfNode(activity)) {
        refusals.add(new Refusal(Objects.requireNonNullElse(activity.getName(), ""), rank, why));
        why = "";
        rank = null;
        // On a non-exclusive label, the root's activity is followed by those of a second walk, for borrowers.
        if ("root".equals(activity.getName())) {
          return;
        }
      }
    }
  }
}
