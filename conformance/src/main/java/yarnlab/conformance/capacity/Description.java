package yarnlab.conformance.capacity;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueCapacities;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.SchedulingMode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.UsersManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.OrderingPolicy;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.Answer;
import yarnlab.conformance.policy.PolicyJudge;
import yarnlab.conformance.stub.Reflect;

/** Reads the scheduler's state into the report's shape. It calls nothing that changes what the scheduler does next. */
final class Description {
  private final Manager manager;
  private final Monitor monitor;
  private final Waits waits;
  private final CapacityScheduler scheduler;

  Description(Manager manager, Monitor monitor, Waits waits) {
    this.waits = waits;
    this.manager = manager;
    this.monitor = monitor;
    scheduler = manager.scheduler;
  }

  private static List<String> partitions(Manager manager) {
    List<String> partitions = new ArrayList<>(List.of(""));
    partitions.addAll(manager.labels.getClusterNodeLabelNames());
    return partitions;
  }

  /** Null for a parent. The class of a leaf differs between releases. */
  private static UsersManager users(CSQueue queue) {
    return (UsersManager) queue.getAbstractUsersManager();
  }

  private static Resource userLimit(Manager manager, CSQueue leaf, String user, String partition) {
    return users(leaf).getComputedResourceLimitForActiveUsers(user, manager.scheduler.getClusterResource(), partition,
        SchedulingMode.RESPECT_PARTITION_EXCLUSIVITY);
  }

  /** Has each leaf compute its user limits if they are out of date, as any AM's next heartbeat would. */
  static void refreshUserLimits(Manager manager) {
    for (CSQueue queue : manager.scheduler.getCapacitySchedulerQueueManager().getQueues().values()) {
      if (users(queue) != null) {
        users(queue).getUsers().keySet().stream().findAny()
            .ifPresent(user -> partitions(manager).forEach(partition -> userLimit(manager, queue, user, partition)));
      }
    }
  }

  void writeQueues(ObjectNode step) {
    Answer.put(step.putObject("cluster"), "total", scheduler.getClusterResource());
    ArrayNode queues = step.putArray("queues");
    for (String partition : partitions(manager)) {
      boolean manned = partition.isEmpty() || manager.labels.manned.contains(partition);
      if (manned || !Resources.isNone(scheduler.getRootQueue().getQueueResourceUsage().getPending(partition))) {
        writeTree(queues, scheduler.getRootQueue(), partition, manned && monitor.enabled());
      }
    }
  }

  private void writeTree(ArrayNode queues, CSQueue queue, String partition, boolean withPolicy) {
    ObjectNode entry = queues.addObject().put("path", queue.getQueuePath()).put("partition", partition.isEmpty() ? null : partition)
        .put("preemptionDisabled", queue.getPreemptionDisabled())
        .put("intraQueuePreemptionDisabled", queue.getIntraQueuePreemptionDisabled());
    ResourceUsage usage = queue.getQueueResourceUsage();
    Answer.put(entry, "used", usage.getUsed(partition));
    Answer.put(entry, "pending", usage.getPending(partition));
    Answer.put(entry, "reserved", usage.getReserved(partition));
    Answer.put(entry, "max", Resources.componentwiseMin(queue.getEffectiveMaxCapacity(partition),
        manager.labels.getResourceByLabel(partition, scheduler.getClusterResource())));
    if (withPolicy) {
      PolicyJudge.writeFigures(entry, monitor.figures(queue, partition));
    } else if (!Resources.isNone(queue.getEffectiveCapacity(partition))) {
      Answer.put(entry, "guaranteed", queue.getEffectiveCapacity(partition));
    }
    QueueCapacities capacities = queue.getQueueCapacities();
    ObjectNode status = entry.putObject("status").put("state", queue.getState().name())
        .put("capacity", shortest(capacities.getCapacity(partition)))
        .put("maxCapacity", shortest(capacities.getMaximumCapacity(partition)))
        .put("usedCapacity", shortest(capacities.getUsedCapacity(partition)));
    if (users(queue) == null) {
      queue.getChildQueues().forEach(child -> writeTree(queues, child, partition, withPolicy));
      return;
    }
    int maxApps = Reflect.call(queue, "getMaxApplications");
    status.put("maxApps", maxApps == 0 ? null : maxApps);
    Answer.put(entry, "amUsed", usage.getAMUsed(partition));
    Answer.put(entry, "amLimit", usage.getAMLimit(partition));
    ArrayNode users = entry.putArray("users");
    ArrayNode amShares = entry.putArray("amShares");
    List<FiCaSchedulerApp> waiting = waitingForShare(queue, partition);
    ObjectNode ofQueue = writeAMShare(amShares, usage.getAMUsed(partition), waiting, "Queue's AM");
    Answer.put(ofQueue, "limit", usage.getAMLimit(partition));
    users(queue).getUsers().forEach((name, user) -> {
      if (user.getPendingApplications() == 0 && user.getActiveApplications() == 0) {
        return;
      }
      ObjectNode written = users.addObject().put("name", name);
      Answer.put(written, "used", user.getUsed(partition));
      Answer.put(written, "limit", userLimit(manager, queue, name, partition));

      List<FiCaSchedulerApp> own = waiting.stream().filter(attempt -> attempt.getUser().equals(name)).toList();
      ObjectNode share = writeAMShare(amShares, user.getConsumedAMResources(partition), own, "User's AM").put("user", name);
      // Hadoop does not keep the limit to which it held a waiting app, and the diagnostic has the user's own.
      if (own.isEmpty()) {
        Answer.put(share, "limit", Reflect.call(queue, "getUserAMResourceLimitPerPartition", partition, name));
      }
    });
  }

  /** A leaf's apps that are not activated, in the order in which Hadoop tries them. */
  private static List<FiCaSchedulerApp> waitingForShare(CSQueue leaf, String partition) {
    OrderingPolicy<FiCaSchedulerApp> pending = Reflect.call(leaf, "getPendingAppsOrderingPolicy");
    return pending.getSchedulableEntities().stream().filter(attempt -> attempt.getAppAMNodePartitionName().equals(partition)).toList();
  }

  private ObjectNode writeAMShare(ArrayNode shares, Resource used, List<FiCaSchedulerApp> waiting, String limitName) {
    ObjectNode share = shares.addObject();
    Answer.put(share, "used", used);
    if (waiting.isEmpty()) {
      return share.putNull("nextApp").put("binds", false);
    }
    FiCaSchedulerApp next = waiting.get(0);
    RMApp record = manager.context.getRMApps().get(next.getApplicationId());
    share.put("nextApp", record.getName());
    Answer.put(share, "next", next.getAMResource(next.getAppAMNodePartitionName()));
    // Hadoop writes no diagnostic for an unmanaged AM.
    if (next.isWaitingForAMContainer()) {
      share.put("binds", record.getCurrentAppAttempt().getDiagnostics().contains(limitName));
    }
    return share;
  }

  /** The fewest digits that give this float back, which is how the report writes one. It writes 0 for NaN. */
  private static BigDecimal shortest(float value) {
    BigDecimal exact = new BigDecimal(Float.isFinite(value) ? value : 0);
    for (int digits = 1; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (rounded.floatValue() == exact.floatValue()) {
        return rounded;
      }
    }
  }

  void writeApp(ObjectNode entry, Client client) {
    entry.put("name", client.app.name).put("state", client.app.state.name())
        .put("marked", client.marked).put("killed", client.killed).put("reservationsDropped", client.dropped);
    if (client.rejection != null) {
      entry.putObject("diagnostic").put("text", client.rejection.replace(client.id.toString(), client.app.name));
    }
    if (!client.known) {
      return;
    }
    FiCaSchedulerApp attempt = client.attempt();
    entry.put("queue", ((CSQueue) attempt.getQueue()).getQueuePath()).put("priority", attempt.getPriority().getPriority())
        .put("containers", attempt.getLiveContainers().size()).put("reservations", attempt.getReservedContainers().size());
    Answer.put(entry, "used", attempt.getAppAttemptResourceUsage().getAllUsed());
    Answer.put(entry, "pending", attempt.getAppAttemptResourceUsage().getAllPending());
    waits.write(entry, client);
  }
}
