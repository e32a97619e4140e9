package yarnlab.conformance.policy;

import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueResourceQuotas;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueCapacities;
import org.apache.hadoop.yarn.util.resource.ResourceCalculator;

/** What leaves and parents have in common. */
final class QueueFacts {
  final State.Queue stated;
  final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
  final QueueCapacities capacities;
  final ResourceUsage usage = new ResourceUsage();
  final QueueResourceQuotas quotas = new QueueResourceQuotas();
  final Priority priority;
  final boolean preemptionDisabled;
  final boolean intraQueueDisabled;

  QueueFacts(State state, State.Queue stated, QueueFacts parent, CapacitySchedulerConfiguration conf,
      ResourceCalculator calculator) {
    this.stated = stated;
    capacities = new QueueCapacities(parent == null);
    priority = Priority.newInstance(Integer.parseInt(stated.options().getOrDefault("priority", conf.get(key("priority"), "0"))));
    String inBraces = stated.options().get("disable_preemption");
    preemptionDisabled = inBraces != null ? Boolean.parseBoolean(inBraces)
        : conf.getBoolean(key("disable_preemption"), parent != null && parent.preemptionDisabled);
    intraQueueDisabled =
        conf.getBoolean(key("intra-queue-preemption.disable_preemption"), parent != null && parent.intraQueueDisabled);
    state.partitions.forEach((name, partition) -> {
      State.Share share = share(name);
      Resource total = partition.total();
      capacities.setAbsoluteCapacity(name, calculator.divide(total, share.guaranteed(), total));
      capacities.setAbsoluteMaximumCapacity(name, calculator.divide(total, share.max(), total));
      capacities.setUsedCapacity(name, calculator.divide(total, share.used(), share.guaranteed()));
      quotas.setEffectiveMinResource(name, share.guaranteed());
      quotas.setEffectiveMaxResource(name, share.max());
      usage.setUsed(name, share.used());
      usage.setReserved(name, share.reserved());
    });
  }

  /** The full name of one of this queue's properties. Releases differ in how their getters take a path. */
  String key(String property) {
    return CapacitySchedulerConfiguration.PREFIX + stated.path() + "." + property;
  }

  State.Share share(String partition) {
    State.Share share = stated.shares().get(partition);
    return share == null ? State.Share.empty() : share;
  }
}
