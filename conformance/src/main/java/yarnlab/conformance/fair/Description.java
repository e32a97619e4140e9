package yarnlab.conformance.fair;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Locale;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.PendingAsk;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSLeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.Answer;
import yarnlab.conformance.App;
import yarnlab.conformance.stub.Reflect;

/** Reads the scheduler's state into the shape of a report's step. */
final class Description {
  private Description() {}

  static void write(ObjectNode step, FairScheduler scheduler, Collection<Client> clients) {
    ObjectNode cluster = step.putObject("cluster");
    Answer.put(cluster, "total", scheduler.getClusterResource());
    Answer.put(cluster, "used", scheduler.getRootQueueMetrics().getAllocatedResources());
    writeQueue(step.putArray("queues"), scheduler.getQueueManager().getRootQueue(), scheduler.getClusterResource());
    ArrayNode apps = step.putArray("apps");
    clients.forEach(client -> writeApp(apps.addObject(), client));
  }

  private static void writeQueue(ArrayNode queues, FSQueue queue, Resource total) {
    ObjectNode json = queues.addObject().put("path", queue.getName()).put("leaf", queue instanceof FSLeafQueue)
        .put("policy", queue.getPolicy().getName().toLowerCase(Locale.ROOT)).put("preemptable", queue.isPreemptable())
        .put("runnableApps", queue.getNumRunnableApps());
    Answer.put(json, "used", queue.getResourceUsage());
    Answer.put(json, "demand", queue.getDemand());
    Answer.put(json, "pending",
        Resource.newInstance(queue.getMetrics().getPendingMB(), queue.getMetrics().getPendingVirtualCores()));
    Answer.put(json, "reserved", queue.getReservedResource());
    Answer.put(json, "min", queue.getMinShare());
    Answer.put(json, "max", Resources.componentwiseMin(queue.getMaxShare(), total));
    Answer.put(json, "fairShare", queue.getFairShare());
    Answer.put(json, "steadyFairShare", queue.getSteadyFairShare());
    if (queue instanceof FSLeafQueue) {
      Answer.put(json, "amUsed", Reflect.call(queue, "getAmResourceUsage"));
      // Hadoop has no figure for a limit that is lifted.
      if (queue.getMaxAMShare() != -1) {
        Answer.put(json, "amLimit", Reflect.call(queue, "computeMaxAMResource"));
      }
    }
    queue.getChildQueues().forEach(child -> writeQueue(queues, child, total));
  }

  private static void writeApp(ObjectNode json, Client client) {
    App app = client.app;
    FSAppAttempt attempt = client.attempt;
    json.put("name", app.name).put("state", app.state.name()).put("marked", client.marked).put("killed", client.killed)
        .put("containers", attempt == null ? 0 : attempt.getLiveContainers().size());
    if (client.queue != null) {
      json.put("queue", client.queue);
    }
    if (attempt == null) {
      return;
    }
    json.put("reservations", attempt.getReservedContainers().size()).put("blockedBy", blocker(client))
        .put("doomed", Reflect.<Collection<?>>call(attempt, "getPreemptionContainerIds").size());
    Answer.put(json, "used", attempt.getResourceUsage());
    if (Resources.isNone(attempt.getFairShare())) {
      json.putNull("fairShare");
    } else {
      Answer.put(json, "fairShare", attempt.getFairShare());
    }
  }

  static boolean runnable(FSAppAttempt attempt) {
    return Reflect.call(attempt.getQueue(), "isRunnableApp", attempt);
  }

  /** Asks Hadoop's own tests, in the report's order, which holds the app's next request back. */
  private static String blocker(Client client) {
    FSAppAttempt attempt = client.attempt;
    PendingAsk next = attempt.getAppSchedulingInfo().getNextPendingAsk();
    if (!runnable(attempt)) {
      return "max-running-apps";
    }
    if (next == null) {
      return null;
    }
    if (Reflect.<Boolean>call(attempt, "isOverAMShareLimit")) {
      return "queue-am-share";
    }
    return Reflect.<Boolean>call(attempt.getQueue(), "fitsInMaxShare", next.getPerAllocationResource()) ? "no-room" : "queue-max";
  }
}
