package yarnlab.conformance.capacity;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.scheduler.SchedulerRequestKey;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.App;
import yarnlab.conformance.stub.Reflect;

/**
 * Writes why an app waits, from Hadoop's own evidence: its diagnostics and its activities. Hadoop stops at the first
 * obstacle, and offers a full node to no one, so where its evidence does not name one blocker nothing is written.
 */
final class Waits {
  private static final String DETAILS = " Details : ";
  private static final String NOT_ACTIVATED = "is not yet activated";

  private final Manager manager;
  private final Activities activities;

  Waits(Manager manager, Activities activities) {
    this.manager = manager;
    this.activities = activities;
  }

  /** An AM's diagnostic without its time. */
  static String diagnostic(Client client) {
    return client.record().getCurrentAppAttempt().getDiagnostics().replaceFirst("^\\[[^]]*] ", "");
  }

  void write(ObjectNode entry, Client client) {
    FiCaSchedulerApp attempt = client.attempt();
    String diagnostic = client.app.state == App.State.ACCEPTED ? diagnostic(client) : "";
    if (attempt.getSchedulerKeys().isEmpty()) {
      entry.put("blockedBy", client.hasYetToAsk() ? "heartbeat" : null);
    } else if (!CapacityApi.isRunnable(attempt)) {
      entry.put("blockedBy", "max-running-apps");
    } else if (diagnostic.contains(NOT_ACTIVATED)) {
      writeNotActivated(entry, diagnostic);
    } else {
      if (diagnostic.contains(DETAILS)) {
        writeActivatedDetails(entry, attempt);
      }
      String blocker = blocker(attempt);
      if (blocker != null) {
        entry.put("blockedBy", blocker);
      }
    }
  }

  /** Completes an app's entry in the last step, now that the next heartbeat has given it a container. */
  static void writeServed(ObjectNode entry, Client client, RMContainer container) {
    FiCaSchedulerApp attempt = client.attempt();
    boolean mostUrgent = attempt.getSchedulerKeys().stream().allMatch(key -> key.compareTo(container.getAllocatedSchedulerKey()) >= 0);
    // A reservation lets an app past a limit that does hold it.
    if (mostUrgent && entry.path("reservations").asInt() == 0) {
      entry.put("blockedBy", "heartbeat");
    }
  }

  private static void writeNotActivated(ObjectNode entry, String diagnostic) {
    entry.putObject("diagnostic").put("text", diagnostic);
    if (diagnostic.contains("AM resource limit exceeded")) {
      entry.put("blockedBy", diagnostic.contains("Queue's AM") ? "queue-am-share" : "user-am-share");
    }
  }

  /** The stored figures are those of the app's last offer. These are the ones that Hadoop would write now. */
  private static void writeActivatedDetails(ObjectNode entry, FiCaSchedulerApp attempt) {
    StringBuilder details = new StringBuilder();
    Reflect.call(attempt, "getActivedAppDiagnosticMessage", details);
    entry.putObject("diagnostic").put("details", details.substring(DETAILS.length()));
  }

  /** What the last round of heartbeats says of the app's most urgent request, or null. */
  private String blocker(FiCaSchedulerApp attempt) {
    if (!attempt.getReservedContainers().isEmpty()) {
      // A reservation lets an app past each limit, so the refusal that follows may have any of them as its cause.
      return null;
    }
    SchedulerRequestKey request = attempt.getSchedulerKeys().iterator().next();
    String partition = attempt.getAppPlacementAllocator(request).getPrimaryRequestedNodePartition();
    Resource size = attempt.getPendingAsk(request, ResourceRequest.ANY).getPerAllocationResource();
    List<CSQueue> path = new ArrayList<>();
    for (CSQueue queue = (CSQueue) attempt.getQueue(); queue != null; queue = queue.getParent()) {
      path.add(queue);
    }
    List<CSQueue> capped = path.stream().filter(queue -> hasOwnMaximum(queue, partition)).toList();
    boolean shutOut = path.stream().anyMatch(queue -> Resources.isNone(queue.getEffectiveMaxCapacity(partition)));
    // An unmanaged app has no diagnostic to say which AM limit holds it.
    if (Reflect.<Collection<?>>call(attempt.getQueue(), "getPendingApplications").contains(attempt)) {
      return null;
    }
    if (!partition.isEmpty() && Resources.isNone(manager.labels.getResourceByLabel(partition, Resources.none()))) {
      return "label";
    }
    for (Activities.Refusal refusal : activities.in(partition)) {
      String why = refusal.why();
      boolean ofApp = refusal.subject().equals(attempt.getApplicationId().toString());
      boolean ofRequest = ofApp && Integer.valueOf(request.getPriority().getPriority()).equals(refusal.rank());
      if (why.equals(CapacityApi.NO_ACCESS_TO_PARTITION) && names(refusal, path)) {
        return "label";
      }
      if (shutOut) {
        continue;
      }
      if (why.equals(CapacityApi.AT_QUEUE_MAXIMUM) && capped.stream().anyMatch(queue -> names(refusal, List.of(queue)) && isFull(queue, partition))) {
        return "queue-max";
      }
      if (ofApp && why.equals(CapacityApi.AT_USER_LIMIT) && capped.isEmpty()) {
        return "user-limit";
      }
      // On a label, Hadoop lets a user past the limit and then blames the node.
      boolean pastUserLimit = ofRequest && partition.isEmpty();
      // Before 3.4, a request reaches the node although it would take a queue past its maximum in the lesser resource.
      boolean withinMaximums = capped.stream().allMatch(queue -> hasRoomFor(queue, partition, size));
      if (pastUserLimit && withinMaximums && why.startsWith(CapacityApi.NO_ROOM_ON_NODE)) {
        return "no-room";
      }
      if (pastUserLimit && why.equals(CapacityApi.NO_HEADROOM) && capped.isEmpty()) {
        return "no-room";
      }
    }
    return null;
  }

  private static boolean names(Activities.Refusal refusal, List<CSQueue> queues) {
    return queues.stream().anyMatch(queue -> CapacityApi.nameOf(queue).equals(refusal.subject()));
  }

  private boolean hasOwnMaximum(CSQueue queue, String partition) {
    return queue.getParent() != null && !fits(queue.getParent().getEffectiveMaxCapacity(partition), queue.getEffectiveMaxCapacity(partition));
  }

  /** Hadoop words a limit from above and the queue's own maximum alike. */
  private boolean isFull(CSQueue queue, String partition) {
    return fits(queue.getEffectiveMaxCapacity(partition), queue.getQueueResourceUsage().getUsed(partition));
  }

  private boolean hasRoomFor(CSQueue queue, String partition, Resource size) {
    return fits(Resources.add(queue.getQueueResourceUsage().getUsed(partition), size), queue.getEffectiveMaxCapacity(partition));
  }

  private boolean fits(Resource smaller, Resource bigger) {
    return Resources.fitsIn(manager.scheduler.getResourceCalculator(), smaller, bigger);
  }
}
