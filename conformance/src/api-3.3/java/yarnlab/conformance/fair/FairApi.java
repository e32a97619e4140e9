package yarnlab.conformance.fair;

import java.util.List;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.RMContext;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;

/** What the Fair Scheduler's judge needs that differs between releases, for 3.3 and later. */
final class FairApi {
  /** Whether the shares depend on the order in which the last heartbeat left the queues. */
  static final boolean SHARES_FOLLOW_ORDER = false;

  private FairApi() {}

  static FairScheduler newScheduler() {
    return new FairScheduler();
  }

  static void forgetGroups(FairScheduler scheduler) {
    Groups.getUserToGroupsMappingService().refresh();
  }

  static List<FSSchedulerNode> nodes(FairScheduler scheduler) {
    return scheduler.getNodeTracker().getAllNodes();
  }

  /** Checks and rounds an AM's request as the app manager does. */
  static void normalizeAndValidateAm(ResourceRequest request, String queue, FairScheduler scheduler, RMContext context)
      throws YarnException {
    Resource largest = scheduler.getMaximumResourceCapability(queue);
    SchedulerUtils.normalizeAndValidateRequest(request, largest, queue, context, null, false);
    request.setCapability(scheduler.getNormalizedResource(request.getCapability(), largest));
  }

  static void orderAwaitedQueues(FairScheduler scheduler) {
    FixedOrder.ofAwaitedQueues(scheduler);
  }

  static void makeAwaitedQueues(FairScheduler scheduler) {
    scheduler.getQueueManager().removePendingIncompatibleQueues();
  }
}
