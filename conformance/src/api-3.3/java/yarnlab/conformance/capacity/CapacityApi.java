package yarnlab.conformance.capacity;

import java.util.List;
import java.util.Queue;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.RMServerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.ActivitiesManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.ActivityDiagnosticConstant;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.ActivityLevel;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.activities.AllocationActivity;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import yarnlab.conformance.stub.Reflect;

/** What the Capacity Scheduler's judge needs that differs between releases, for 3.3 and later. */
final class CapacityApi {
  static final String NO_ROOM_ON_NODE = ActivityDiagnosticConstant.NODE_DO_NOT_HAVE_SUFFICIENT_RESOURCE;
  static final String NO_HEADROOM = ActivityDiagnosticConstant.QUEUE_DO_NOT_HAVE_ENOUGH_HEADROOM;
  static final String AT_QUEUE_MAXIMUM = ActivityDiagnosticConstant.QUEUE_HIT_MAX_CAPACITY_LIMIT;
  static final String AT_USER_LIMIT = ActivityDiagnosticConstant.QUEUE_HIT_USER_MAX_CAPACITY_LIMIT;
  static final String NO_ACCESS_TO_PARTITION = ActivityDiagnosticConstant.QUEUE_NOT_ABLE_TO_ACCESS_PARTITION;

  /** The recorder has this field from 3.4 on. */
  private static final String HISTORY = "lastNActivities";
  private static final boolean KEEPS_HISTORY = FieldUtils.getField(ActivitiesManager.class, HISTORY, true) != null;

  private CapacityApi() {}

  static boolean isOfNode(AllocationActivity activity) {
    return Reflect.get(activity, "level") == ActivityLevel.NODE;
  }

  static boolean isOfRequest(AllocationActivity activity) {
    return Reflect.get(activity, "level") == ActivityLevel.REQUEST;
  }

  /** The priority number of the request that an activity is about, or null. */
  static Integer rankOf(AllocationActivity activity) {
    return Reflect.get(activity, "requestPriority");
  }

  /** The name by which activities and the scheduler's methods know a queue. */
  static String nameOf(CSQueue queue) {
    return queue.getQueuePath();
  }

  static void forgetHistory(ActivitiesManager recorder) {
    if (KEEPS_HISTORY) {
      Reflect.<Queue<?>>get(recorder, HISTORY).clear();
    }
  }

  static void setStartTime(FiCaSchedulerApp attempt, long startTime) {
    Reflect.set(attempt, "startTime", startTime);
  }

  /** Says that no limit on running apps holds the app back. */
  static boolean isRunnable(FiCaSchedulerApp attempt) {
    return attempt.isRunnable();
  }

  /** Checks and rounds requests as the ResourceManager does in an AM's call of allocate. */
  static void normalizeAndValidate(List<ResourceRequest> requests, CSQueue leaf, Manager manager) throws YarnException {
    CapacityScheduler scheduler = manager.scheduler;
    String queue = nameOf(leaf);
    RMServerUtils.normalizeAndValidateRequests(requests, scheduler.getMaximumResourceCapability(queue), queue, scheduler, manager.context, true);
    for (ResourceRequest request : requests) {
      request.setCapability(scheduler.getNormalizedResource(request.getCapability(), scheduler.getMaximumResourceCapability()));
    }
  }
}
