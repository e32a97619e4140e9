package org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import yarnlab.conformance.stub.Reflect;

/**
 * Hands one of Hadoop's selectors a table that lists the round's picks as they were made. Hadoop's own table lists them
 * by the hashes of their ids, which hold the time at which the ResourceManager started. This class is the judge's; it
 * stands in Hadoop's package because a selector's constructor is not public.
 */
public final class PicksInOrder extends PreemptionCandidatesSelector {
  private final PreemptionCandidatesSelector selector;
  private final int place;
  private final Picks picks;

  private PicksInOrder(PreemptionCandidatesSelector selector, int place, Picks picks) {
    super(selector.preemptionContext);
    this.selector = selector;
    this.place = place;
    this.picks = picks;
  }

  /** Wraps the selectors of one round. */
  public static List<PreemptionCandidatesSelector> around(List<PreemptionCandidatesSelector> selectors) {
    Picks picks = new Picks();
    List<PreemptionCandidatesSelector> wrapped = new ArrayList<>();
    for (PreemptionCandidatesSelector selector : selectors) {
      wrapped.add(new PicksInOrder(selector, wrapped.size(), picks));
    }
    return wrapped;
  }

  @Override
  public Map<ApplicationAttemptId, Set<RMContainer>> selectCandidates(
      Map<ApplicationAttemptId, Set<RMContainer>> hashed, Resource cluster, Resource allowance) {
    Map<ApplicationAttemptId, Set<RMContainer>> own = selector.selectCandidates(picks, cluster, allowance);
    Map<ApplicationAttemptId, Set<RMContainer>> ordered = new LinkedHashMap<>();
    picks.forEach((attempt, containers) -> {
      if (own.containsKey(attempt)) {
        Set<RMContainer> ofSelector = new LinkedHashSet<>(containers);
        ofSelector.retainAll(own.get(attempt));
        ordered.put(attempt, ofSelector);
      }
    });
    return ordered;
  }

  // No @Override: 3.1 does not have this method.
  public long getMaximumKillWaitTimeMs() {
    return Reflect.call(selector, "getMaximumKillWaitTimeMs");
  }

  /** The policy sends its events selector by selector, in the order of these hashes. */
  @Override
  public int hashCode() {
    return place;
  }

  private static final class Picks extends LinkedHashMap<ApplicationAttemptId, Set<RMContainer>> {
    /** Hadoop starts a HashSet with an app's first pick, and fetches it again before it adds the second. */
    @Override
    public Set<RMContainer> get(Object attempt) {
      Set<RMContainer> containers = super.get(attempt);
      if (containers != null && !(containers instanceof LinkedHashSet)) {
        containers = new LinkedHashSet<>(containers);
        put((ApplicationAttemptId) attempt, containers);
      }
      return containers;
    }
  }
}
