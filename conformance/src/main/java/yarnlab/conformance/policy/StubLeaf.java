package yarnlab.conformance.policy;

import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueResourceQuotas;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.LeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueCapacities;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.SchedulingMode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.UsersManager.User;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.FairOrderingPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.FifoOrderingPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.OrderingPolicy;
import org.apache.hadoop.yarn.util.resource.ResourceCalculator;
import org.objenesis.ObjenesisHelper;
import yarnlab.conformance.ResourceTypes;

/** A leaf queue whose pending figures and user limit are stated, not computed. */
final class StubLeaf extends LeafQueue {
  private QueueFacts facts;
  private ResourceCalculator calculator;
  private int usersPerQueue;
  private float amPercent;
  private Resource smallest;
  private OrderingPolicy<FiCaSchedulerApp> fifo;
  private OrderingPolicy<FiCaSchedulerApp> ordering;
  private Map<String, User> users;
  private Map<String, TreeSet<RMContainer>> ignoringExclusivity;

  private StubLeaf() throws IOException {
    super(null, null, null, null);
  }

  static StubLeaf of(QueueFacts facts, int usersPerQueue, CapacitySchedulerConfiguration conf, ResourceCalculator calculator) {
    StubLeaf leaf = ObjenesisHelper.newInstance(StubLeaf.class);
    leaf.facts = facts;
    leaf.calculator = calculator;
    leaf.usersPerQueue = usersPerQueue;
    leaf.amPercent = conf.getFloat(facts.key("maximum-am-resource-percent"), conf.getMaximumApplicationMasterResourcePercent());
    leaf.smallest = Resource.newInstance(conf.getInt("yarn.scheduler.minimum-allocation-mb", 1024),
        conf.getInt("yarn.scheduler.minimum-allocation-vcores", 1));
    ResourceTypes.withMinimums(leaf.smallest, conf);
    leaf.users = new HashMap<>();
    leaf.ignoringExclusivity = new HashMap<>();
    leaf.fifo = new FifoOrderingPolicy<>();
    leaf.ordering = !"fair".equals(conf.get(facts.key("ordering-policy"))) ? leaf.fifo : new FairOrderingPolicy<>() {
      // A mock's cross-queue victims go in FIFO order whatever the policy.
      @Override public Iterator<FiCaSchedulerApp> getPreemptionIterator() { return leaf.fifo.getPreemptionIterator(); }
    };
    return leaf;
  }

  void add(StubApp app, Set<String> partitions) {
    fifo.addSchedulableEntity(app);
    ResourceUsage byUser = users.computeIfAbsent(app.getUser(), User::new).getResourceUsage();
    partitions.forEach(partition -> byUser.incUsed(partition, app.getAppAttemptResourceUsage().getUsed(partition)));
  }

  void ignoreExclusivity(String partition, RMContainer container) {
    ignoringExclusivity.computeIfAbsent(partition, unused -> new TreeSet<>()).add(container);
  }

  @Override public String getQueueName() { return PolicyApi.nameOf(facts.stated.path()); }
  @Override public String getQueuePath() { return facts.stated.path(); }
  @Override public ReentrantReadWriteLock.ReadLock getReadLock() { return facts.lock.readLock(); }
  @Override public QueueCapacities getQueueCapacities() { return facts.capacities; }
  @Override public ResourceUsage getQueueResourceUsage() { return facts.usage; }
  @Override public QueueResourceQuotas getQueueResourceQuotas() { return facts.quotas; }
  @Override public Priority getPriority() { return facts.priority; }
  @Override public boolean getPreemptionDisabled() { return facts.preemptionDisabled; }
  @Override public boolean getIntraQueuePreemptionDisabled() { return facts.preemptionDisabled || facts.intraQueueDisabled; }
  @Override public Resource getEffectiveCapacity(String partition) { return facts.share(partition).guaranteed(); }
  @Override public float getMaxAMResourcePerQueuePercent() { return amPercent; }
  @Override public Resource getMinimumAllocation() { return smallest; }
  @Override public OrderingPolicy<FiCaSchedulerApp> getOrderingPolicy() { return ordering; }
  @Override public Collection<FiCaSchedulerApp> getApplications() { return fifo.getSchedulableEntities(); }
  @Override public Collection<FiCaSchedulerApp> getAllApplications() { return fifo.getSchedulableEntities(); }
  @Override public Map<String, TreeSet<RMContainer>> getIgnoreExclusivityRMContainers() { return ignoringExclusivity; }
  @Override public Set<String> getAllUsers() { return users.keySet(); }
  @Override public User getUser(String name) { return users.get(name); }

  // No @Override: 3.3 does not have this method.
  public User getOrCreateUser(String name) { return users.get(name); }

  @Override
  public Resource getTotalPendingResourcesConsideringUserLimit(Resource cluster, String partition, boolean lessReserved) {
    State.Share share = facts.share(partition);
    return lessReserved ? share.pendingLessReserved() : share.pending();
  }

  @Override
  public Resource getResourceLimitForAllUsers(String user, Resource cluster, String partition, SchedulingMode mode) {
    return calculator.divideAndCeil(facts.share(partition).guaranteed(), usersPerQueue > 0 ? usersPerQueue : users.size());
  }
}
