package yarnlab.conformance.capacity;

import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnRuntimeException;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.TempQueuePerPartition;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy;
import yarnlab.conformance.policy.PinnedPolicy;
import yarnlab.conformance.stub.Reflect;

/** Runs the monitor's real policies once a step, on the scenario's clock instead of in threads of their own. */
final class Monitor {
  private static final String LISTED = "yarnlab.judge.policies";
  private static final String SHARED_NAME = "Hadoop's policy did not find a leaf by a name that several have";

  private final Manager manager;
  private final LongSupplier clock;
  private final PinnedPolicy preemption;
  private final QueueManagementDynamicEditPolicy management;
  /** When each container or reservation was first seen, on the scenario's clock. */
  private final Map<RMContainer, Long> createdMs = new IdentityHashMap<>();
  /** A fault of the policy's that yarnlab does not copy, once there has been one. */
  String fault;

  Monitor(Manager manager, LongSupplier clock) {
    this.manager = manager;
    this.clock = clock;
    preemption = new PinnedPolicy(manager.context, manager.scheduler, clock::getAsLong);
    management = new QueueManagementDynamicEditPolicy(manager.context, manager.scheduler, clock::getAsLong);
  }

  /** Keeps the scheduler from starting the policies itself. */
  static void takeOver(Configuration conf) {
    conf.set(LISTED, conf.get(YarnConfiguration.RM_SCHEDULER_MONITOR_POLICIES, ""));
    conf.set(YarnConfiguration.RM_SCHEDULER_MONITOR_POLICIES, "");
  }

  long intervalMs() {
    return preemption.getMonitoringInterval();
  }

  boolean enabled() {
    return manager.monitorEnabled();
  }

  void run(List<SchedulerNode> nodes) {
    CapacitySchedulerConfiguration conf = manager.scheduler.getConfiguration();
    noteCreated(nodes);
    if (!enabled()) {
      return;
    }
    if (conf.get(LISTED).contains(management.getClass().getName())) {
      Description.refreshUserLimits(manager);
      management.editSchedule();
      manager.drain();
    }
    if (conf.getPUOrderingPolicyUnderUtilizedPreemptionEnabled() && nodes.stream().anyMatch(this::reservedWithShortName)) {
      fault = SHARED_NAME;
    }
    try {
      preemption.editSchedule();
    } catch (NullPointerException e) {
      // Hadoop's monitor logs what a policy throws, and goes on. yarnlab copies that for a parent without leaves.
      if (e.getStackTrace()[0].getMethodName().equals("skipContainerBasedOnIntraQueuePolicy")) {
        fault = SHARED_NAME;
      } else if (e.getStackTrace()[0].getMethodName().equals("getTotalPendingResourcesConsideringUserLimit")) {
        fault = "Hadoop's policy met an app whose user it had lost";
      }
    } catch (ConcurrentModificationException | YarnRuntimeException e) {
      // yarnlab copies the search for a deleted queue, which ends every round before YARN-8709.
      if (Stream.of(e.getStackTrace()).noneMatch(frame -> frame.getMethodName().equals("computeIntraQueuePreemptionDemand"))) {
        fault = "Hadoop's policy threw " + e.getClass().getSimpleName();
      }
    }
    manager.drain();
  }

  /** Notes the time of the containers and reservations that are new, if a selector will ask for their age. */
  void noteCreated(List<SchedulerNode> nodes) {
    if (manager.scheduler.getConfiguration().getPUOrderingPolicyUnderUtilizedPreemptionEnabled()) {
      ageContainers(nodes);
    }
  }

  /** A container knows its leaf by the short name if that is ambiguous, and the queue-priority selector passes it over. */
  private boolean reservedWithShortName(SchedulerNode node) {
    RMContainer reserved = node.getReservedContainer();
    return reserved != null && Stream.concat(Stream.of(reserved), node.getCopiedListOfRunningContainers().stream())
        .anyMatch(container -> manager.scheduler.getQueue(container.getQueueName()) == null);
  }

  /** The queue-priority selector reads the wall clock, so containers are made as old on that as in the scenario. */
  private void ageContainers(List<SchedulerNode> nodes) {
    long offset = System.currentTimeMillis() - clock.getAsLong();
    for (SchedulerNode node : nodes) {
      List<RMContainer> containers = node.getCopiedListOfRunningContainers();
      if (node.getReservedContainer() != null) {
        containers.add(node.getReservedContainer());
      }
      for (RMContainer container : containers) {
        Reflect.set(container, "creationTime", offset + createdMs.computeIfAbsent(container, first -> clock.getAsLong()));
      }
    }
  }

  TempQueuePerPartition figures(CSQueue queue, String partition) {
    return preemption.figuresByName(CapacityApi.nameOf(queue), partition);
  }
}
