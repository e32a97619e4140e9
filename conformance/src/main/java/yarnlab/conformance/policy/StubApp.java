package yarnlab.conformance.policy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.AppSchedulingInfo;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.LeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.AbstractComparatorOrderingPolicy;
import org.objenesis.ObjenesisHelper;
import yarnlab.conformance.stub.Reflect;

/** An app with its containers, and a count of what the policy asks of it. */
final class StubApp extends FiCaSchedulerApp {
  State.App stated;
  int marked;
  int killed;
  /** A set, since two selectors may each drop the same reservation. */
  Set<RMContainer> dropped;
  private ApplicationAttemptId attempt;
  private Priority priority;
  private StubLeaf leaf;
  private ResourceUsage usage;
  private List<RMContainer> live;
  private List<RMContainer> reserved;

  private StubApp() {
    super(null, null, null, null, null);
  }

  static StubApp of(ApplicationId application, State.App stated, StubLeaf leaf, Map<String, StubNode> nodes) {
    StubApp app = ObjenesisHelper.newInstance(StubApp.class);
    app.stated = stated;
    app.attempt = ApplicationAttemptId.newInstance(application, 1);
    app.priority = Priority.newInstance(stated.priority());
    app.leaf = leaf;
    app.usage = new ResourceUsage();
    app.dropped = new HashSet<>();
    app.live = new ArrayList<>();
    app.reserved = new ArrayList<>();
    int id = stated.firstId();
    for (State.Group group : stated.groups()) {
      for (int i = 0; i < group.count(); i++) {
        app.hold(StubContainer.of(app, id++, group, nodes.get(group.node())));
      }
    }
    stated.pending().forEach(app.usage::setPending);
    AbstractComparatorOrderingPolicy.updateSchedulingResourceUsage(app.usage);
    return app;
  }

  private void hold(StubContainer container) {
    String partition = container.node.getPartition();
    usage.incUsed(partition, container.getAllocatedResource());
    if (container.isAMContainer()) {
      usage.incAMUsed(partition, container.getAllocatedResource());
    }
    if (container.getReservedResource() == null) {
      live.add(container);
      container.node.run(container);
    } else {
      reserved.add(container);
      container.node.reservation = container;
    }
    if (container.getNodeLabelExpression().isEmpty() && !partition.isEmpty()) {
      leaf.ignoreExclusivity(partition, container);
    }
  }

  @Override public ApplicationAttemptId getApplicationAttemptId() { return attempt; }
  @Override public ApplicationId getApplicationId() { return attempt.getApplicationId(); }
  @Override public Priority getPriority() { return priority; }
  @Override public String getUser() { return stated.user(); }
  @Override public String getQueueName() { return PolicyApi.nameOf(stated.queue()); }
  @Override public LeafQueue getCSLeafQueue() { return leaf; }
  @Override public Collection<RMContainer> getLiveContainers() { return live; }
  @Override public List<RMContainer> getReservedContainers() { return reserved; }
  @Override public ResourceUsage getAppAttemptResourceUsage() { return usage; }
  @Override public ResourceUsage getSchedulingResourceUsage() { return usage; }
  @Override public Resource getAMResource(String partition) { return usage.getAMUsed(partition); }
  @Override public boolean isWaitingForAMContainer() { return false; }
  @Override public Map<String, Resource> getTotalPendingRequestsPerPartition() { return stated.pending(); }

  // No @Override: 3.1 does not have this method.
  public long getStartTime() { return 0; }

  /** Knows of no request, so none is tied to a host or a rack. */
  @Override
  public AppSchedulingInfo getAppSchedulingInfo() {
    AppSchedulingInfo info = ObjenesisHelper.newInstance(AppSchedulingInfo.class);
    Reflect.set(info, "readLock", new ReentrantReadWriteLock().readLock());
    Reflect.set(info, "schedulerKeyToAppPlacementAllocator", Map.of());
    return info;
  }
}
