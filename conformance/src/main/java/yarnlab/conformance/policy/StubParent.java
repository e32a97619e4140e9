package yarnlab.conformance.policy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueResourceQuotas;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.ParentQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueCapacities;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.policy.PriorityUtilizationQueueOrderingPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.policy.QueueOrderingPolicy;
import org.objenesis.ObjenesisHelper;

/** A parent queue that respects its children's priorities. */
final class StubParent extends ParentQueue {
  private static final QueueOrderingPolicy BY_PRIORITY = new PriorityUtilizationQueueOrderingPolicy(true);

  QueueFacts facts;
  private List<CSQueue> children;

  private StubParent() throws IOException {
    super(null, null, null, null);
  }

  static StubParent of(QueueFacts facts) {
    StubParent parent = ObjenesisHelper.newInstance(StubParent.class);
    parent.facts = facts;
    parent.children = new ArrayList<>();
    return parent;
  }

  @Override public String getQueueName() { return PolicyApi.nameOf(facts.stated.path()); }
  @Override public String getQueuePath() { return facts.stated.path(); }
  @Override public ReentrantReadWriteLock.ReadLock getReadLock() { return facts.lock.readLock(); }
  @Override public QueueCapacities getQueueCapacities() { return facts.capacities; }
  @Override public ResourceUsage getQueueResourceUsage() { return facts.usage; }
  @Override public QueueResourceQuotas getQueueResourceQuotas() { return facts.quotas; }
  @Override public Priority getPriority() { return facts.priority; }
  @Override public boolean getPreemptionDisabled() { return facts.preemptionDisabled; }
  @Override public List<CSQueue> getChildQueues() { return children; }
  @Override public QueueOrderingPolicy getQueueOrderingPolicy() { return BY_PRIORITY; }

  // No @Override: 3.3 does not have this method.
  public boolean isEligibleForAutoQueueCreation() { return false; }
}
