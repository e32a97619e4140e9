package yarnlab.conformance.capacity;

import java.util.List;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.RMServerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.ActivitiesManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.ActivityDiagnosticConstant;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.AllocationActivity;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import yarnlab.conformance.stub.Reflect;

/** What the Capacity Scheduler's judge needs that differs between releases, for 3.1. */
final class CapacityApi {
  static final String NO_ROOM_ON_NODE = ActivityDiagnosticConstant.NOT_SUFFICIENT_RESOURCE;
  static final String NO_HEADROOM = ActivityDiagnosticConstant.QUEUE_SKIPPED_HEADROOM;
  static final String AT_QUEUE_MAXIMUM = ActivityDiagnosticConstant.QUEUE_MAX_CAPACITY_LIMIT;
  static final String AT_USER_LIMIT = ActivityDiagnosticConstant.USER_CAPACITY_MAXIMUM_LIMIT;
  static final String NO_ACCESS_TO_PARTITION = ActivityDiagnosticConstant.NOT_ABLE_TO_ACCESS_PARTITION;

  private CapacityApi() {}

  static boolean isOfNode(AllocationActivity activity) {
    return false;
  }

  static boolean isOfRequest(AllocationActivity activity) {
    return rankOf(activity) != null;
  }

  /** The priority number of the request that an activity is about, or null. */
  static Integer rankOf(AllocationActivity activity) {
    String priority = Reflect.get(activity, "requestPriority");
    return priority == null ? null : Integer.valueOf(priority);
  }

  /** The name by which activities and the scheduler's methods know a queue. */
  static String nameOf(CSQueue queue) {
    return queue.getQueueName();
  }

  /** The recorder keeps no history. */
  static void forgetHistory(ActivitiesManager recorder) {}

  /** An attempt has no start time. */
  static void setStartTime(FiCaSchedulerApp attempt, long startTime) {}

  /** Says that no limit on running apps holds the app back. */
  static boolean isRunnable(FiCaSchedulerApp attempt) {
    return true;
  }

  /** Checks and rounds requests as the ResourceManager does in an AM's call of allocate. */
  static void normalizeAndValidate(List<ResourceRequest> requests, CSQueue leaf, Manager manager) throws YarnException {
    CapacityScheduler scheduler = manager.scheduler;
    String queue = nameOf(leaf);
    RMServerUtils.normalizeAndValidateRequests(requests, scheduler.getMaximumResourceCapability(), queue, scheduler, manager.context);
    for (ResourceRequest request : requests) {
      request.setCapability(scheduler.getNormalizedResource(request.getCapability()));
    }
  }
}
