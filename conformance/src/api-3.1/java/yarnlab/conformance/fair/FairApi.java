package yarnlab.conformance.fair;

import java.util.List;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.RMContext;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import yarnlab.conformance.stub.Reflect;

/** What the Fair Scheduler's judge needs that differs between releases, for 3.1. */
final class FairApi {
  /** Whether the shares depend on the order in which the last heartbeat left the queues. */
  static final boolean SHARES_FOLLOW_ORDER = true;

  private FairApi() {}

  static FairScheduler newScheduler() {
    return new WatchedScheduler();
  }

  /** The placement policy has a cache of groups of its own. */
  static void forgetGroups(FairScheduler scheduler) {
    Reflect.<Groups>get(scheduler.getAllocationConfiguration().getPlacementPolicy(), "groups").refresh();
  }

  @SuppressWarnings("unchecked")
  static List<FSSchedulerNode> nodes(FairScheduler scheduler) {
    return scheduler.getNodeTracker().getAllNodes();
  }

  /** Checks and rounds an AM's request as the app manager does. */
  static void normalizeAndValidateAm(ResourceRequest request, String queue, FairScheduler scheduler, RMContext context)
      throws YarnException {
    SchedulerUtils.normalizeAndValidateRequest(request, scheduler.getMaximumResourceCapability(), queue, scheduler, false, context);
    request.setCapability(scheduler.getNormalizedResource(request.getCapability()));
  }

  /** No queue waits for another to empty. */
  static void orderAwaitedQueues(FairScheduler scheduler) {}

  static void makeAwaitedQueues(FairScheduler scheduler) {}
}
