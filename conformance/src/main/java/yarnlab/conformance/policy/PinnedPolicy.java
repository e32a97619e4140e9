package yarnlab.conformance.policy;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.yarn.server.resourcemanager.RMContext;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.PicksInOrder;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.PreemptionCandidatesSelector;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.TempQueuePerPartition;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.util.Clock;
import org.objenesis.ObjenesisHelper;
import yarnlab.conformance.stub.Reflect;

/**
 * Hadoop's policy, with its classes as released, in which the judge settles the two things that differ from run to run:
 * the identity hashes of a round's queues, and the order of its picks. Hashes of names stay as they are.
 */
public final class PinnedPolicy extends ProportionalCapacityPreemptionPolicy {
  private static final String SELECTORS = "candidatesSelectionPolicies";

  /** Gives a queue's identity hash from its place among its siblings. */
  private final IntUnaryOperator hashOfPlace;
  private final boolean pinsPicks;

  /** Lists siblings as their parent does, and picks as they were made. */
  public PinnedPolicy(RMContext context, CapacityScheduler scheduler, Clock clock) {
    this(context, scheduler, clock, IntUnaryOperator.identity(), true);
  }

  PinnedPolicy(RMContext context, CapacityScheduler scheduler, Clock clock, IntUnaryOperator hashOfPlace, boolean pinsPicks) {
    super(context, scheduler, clock);
    this.hashOfPlace = hashOfPlace;
    this.pinsPicks = pinsPicks;
  }

  @Override
  public synchronized void editSchedule() {
    // A changed configuration brings new selectors, so it is read before they are wrapped.
    Reflect.call(this, "updateConfigIfNeeded");
    List<PreemptionCandidatesSelector> selectors = Reflect.get(this, SELECTORS);
    if (pinsPicks) {
      Reflect.set(this, SELECTORS, PicksInOrder.around(selectors));
    }
    try {
      super.editSchedule();
    } finally {
      Reflect.set(this, SELECTORS, selectors);
    }
  }

  /** What the last round computed for a queue. */
  public TempQueuePerPartition figures(String path, String partition) {
    return figuresByName(PolicyApi.nameOf(path), partition);
  }

  /** The same by the name that the policy knows, which holds a dot if the queue was created for a user with one. */
  public TempQueuePerPartition figuresByName(String name, String partition) {
    return getQueueByPartition(name, partition);
  }

  /** The sharing starts with this call, when the round's queues exist and none has been hashed. */
  @Override
  public Set<String> getAllPartitions() {
    for (String partition : super.getAllPartitions()) {
      TempQueuePerPartition root = getQueueByPartition("root", partition);
      if (!(root instanceof HashedQueue)) {
        pin(root, null, 0, partition);
      }
    }
    return super.getAllPartitions();
  }

  private TempQueuePerPartition pin(TempQueuePerPartition queue, TempQueuePerPartition parent, int place, String partition) {
    HashedQueue pinned = HashedQueue.copyOf(queue, hashOfPlace.applyAsInt(place));
    Reflect.set(pinned, "parent", parent);
    Map<String, Map<String, TempQueuePerPartition>> byName = Reflect.get(this, "queueToPartitions");
    byName.get(queue.getQueueName()).replace(partition, queue, pinned);
    List<TempQueuePerPartition> children = pinned.getChildren();
    for (int i = 0; i < children.size(); i++) {
      children.set(i, pin(children.get(i), pinned, i, partition));
    }
    return pinned;
  }

  /** A queue with a chosen hash, where the JVM would have drawn one at random. */
  private static final class HashedQueue extends TempQueuePerPartition {
    private static final List<Field> FIELDS = FieldUtils.getAllFieldsList(TempQueuePerPartition.class).stream()
        .filter(field -> !Modifier.isStatic(field.getModifiers())).toList();

    private int hash;

    private HashedQueue() {
      super(null, null, false, null, null, 0, 0, null, null, null, null, null);
    }

    static HashedQueue copyOf(TempQueuePerPartition queue, int hash) {
      HashedQueue copy = ObjenesisHelper.newInstance(HashedQueue.class);
      copy.hash = hash;
      try {
        for (Field field : FIELDS) {
          FieldUtils.writeField(field, copy, FieldUtils.readField(field, queue, true), true);
        }
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
      return copy;
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
