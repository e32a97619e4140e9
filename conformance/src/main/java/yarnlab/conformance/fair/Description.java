package yarnlab.conformance.fair;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.PendingAsk;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSLeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.Answer;
import yarnlab.conformance.App;
import yarnlab.conformance.stub.Reflect;

/** Reads the scheduler's state into the shape of a report's step. */
final class Description {
  private final FairScheduler scheduler;
  private final Collection<Client> clients;
  private final boolean paced;
  /** In a step with kills, the report shows starvation as it was before them, and the kills' diagnostics. */
  private final boolean killed;
  /** Nothing has changed since before the last round of heartbeats, so what they wrote is about this state. */
  private final boolean atRest;
  private final Starvation starvation;

  Description(FairScheduler scheduler, Collection<Client> clients, boolean paced, boolean killed, boolean atRest) {
    this.scheduler = scheduler;
    this.clients = clients;
    this.paced = paced;
    this.killed = killed;
    this.atRest = atRest;
    starvation = new Starvation(scheduler);
  }

  void write(ObjectNode step) {
    ObjectNode cluster = step.putObject("cluster");
    Answer.put(cluster, "total", scheduler.getClusterResource());
    Answer.put(cluster, "used", withFurther(scheduler.getQueueManager().getRootQueue(), FSAppAttempt::getCurrentConsumption,
        scheduler.getRootQueueMetrics().getAllocatedResources()));
    writeQueue(step.putArray("queues"), scheduler.getQueueManager().getRootQueue(), scheduler.getClusterResource());
    ArrayNode apps = step.putArray("apps");
    clients.forEach(client -> writeApp(apps.addObject(), client));
  }

  private void writeQueue(ArrayNode queues, FSQueue queue, Resource total) {
    ObjectNode json = queues.addObject().put("path", queue.getName()).put("leaf", queue instanceof FSLeafQueue)
        .put("policy", queue.getPolicy().getName().toLowerCase(Locale.ROOT)).put("preemptable", queue.isPreemptable())
        .put("runnableApps", queue.getNumRunnableApps());
    Answer.put(json, "used", queue.getResourceUsage());
    Answer.put(json, "demand", queue.getDemand());
    Answer.put(json, "pending", withFurther(queue, Description::pendingOf,
        Resource.newInstance(queue.getMetrics().getPendingMB(), queue.getMetrics().getPendingVirtualCores())));
    Answer.put(json, "reserved", withFurther(queue, FSAppAttempt::getCurrentReservation, queue.getReservedResource()));
    Answer.put(json, "min", queue.getMinShare());
    Answer.put(json, "max", Resources.componentwiseMin(queue.getMaxShare(), total));
    Answer.put(json, "fairShare", queue.getFairShare());
    Answer.put(json, "steadyFairShare", queue.getSteadyFairShare());
    if (queue instanceof FSLeafQueue) {
      Answer.put(json, "amUsed", Reflect.call(queue, "getAmResourceUsage"));
      // Hadoop has no figure for a limit that is lifted.
      if (limitsAms(queue)) {
        Answer.put(json, "amLimit", Reflect.call(queue, "computeMaxAMResource"));
      }
      writeAmShare(json.putArray("amShares").addObject(), queue);
      if (!killed) {
        starvation.write(json, queue);
      }
    }
    queue.getChildQueues().forEach(child -> writeQueue(queues, child, total));
  }

  /** Takes memory and vcores from a queue's metrics. Those of 3.1.0 count nothing else, so the rest is its apps' sum. */
  private Resource withFurther(FSQueue queue, Function<FSAppAttempt, Resource> figure, Resource ofMetrics) {
    Resource sum = Resource.newInstance(0, 0);
    for (Client client : sum.getResources().length > 2 ? clients : List.<Client>of()) {
      FSAppAttempt attempt = client.attempt;
      if (attempt != null && !attempt.isStopped() && (attempt.getQueueName() + ".").startsWith(queue.getName() + ".")) {
        Resources.addTo(sum, figure.apply(attempt));
      }
    }
    sum.setMemorySize(ofMetrics.getMemorySize());
    sum.setVirtualCores(ofMetrics.getVirtualCores());
    return sum;
  }

  private static Resource pendingOf(FSAppAttempt attempt) {
    Resource sum = Resource.newInstance(0, 0);
    for (var key : attempt.getSchedulerKeys()) {
      var ask = attempt.getPendingAsk(key, "*");
      Resources.multiplyAndAddTo(sum, ask.getPerAllocationResource(), ask.getCount());
    }
    return sum;
  }

  private static boolean limitsAms(FSQueue leaf) {
    return Reflect.<Float>call(leaf, "getMaxAMShare") != -1;
  }

  private void writeAmShare(ObjectNode json, FSQueue leaf) {
    Answer.put(json, "used", Reflect.call(leaf, "getAmResourceUsage"));
    if (limitsAms(leaf)) {
      Answer.put(json, "limit", Reflect.call(leaf, "computeMaxAMResource"));
    }
    json.put("binds", false).putNull("nextApp");
    for (Client client : clients) {
      FSAppAttempt attempt = client.attempt;
      if (attempt != null && attempt.getQueue() == leaf && attempt.isWaitingForAMContainer() && runnable(attempt)) {
        json.put("nextApp", client.app.name).put("binds", Reflect.<Boolean>call(attempt, "isOverAMShareLimit"));
        return;
      }
    }
  }

  /** Each node's heartbeat overwrites the text, so it is determined only where all that write one agree. */
  private void writeDiagnostic(ObjectNode json, Client client) {
    FSAppAttempt attempt = client.attempt;
    if (!runnable(attempt)) {
      // Hadoop writes this when it tests the app, which it does only now and then.
      client.diagnostics.clear();
      Reflect.call(Reflect.get(scheduler, "maxRunningEnforcer"), "canAppBeRunnable", attempt.getQueue(), attempt);
    } else if (!atRest) {
      return;
    }
    if (client.diagnostics.size() == 1) {
      json.putObject("diagnostic").put("text", client.diagnostics.iterator().next());
    }
  }

  private void writeApp(ObjectNode json, Client client) {
    App app = client.app;
    FSAppAttempt attempt = client.attempt;
    json.put("name", app.name).put("state", app.state.name()).put("marked", client.marked).put("killed", client.killed)
        .put("containers", attempt == null ? 0 : attempt.getLiveContainers().size());
    if (client.queue != null) {
      json.put("queue", client.queue);
    }
    // Only the ResourceManager's start would tell an application's id.
    if (client.rejection != null && !client.rejection.contains("application_")) {
      json.putObject("diagnostic").put("text", client.rejection);
    }
    if (attempt == null) {
      return;
    }
    if (!killed) {
      writeDiagnostic(json, client);
    }
    if (!killed && runnable(attempt)) {
      starvation.write(json, attempt);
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
  private String blocker(Client client) {
    FSAppAttempt attempt = client.attempt;
    PendingAsk next = attempt.getSchedulerKeys().isEmpty() ? null : attempt.getAppSchedulingInfo().getNextPendingAsk();
    if (!runnable(attempt)) {
      return "max-running-apps";
    }
    if (client.refused) {
      return "queue-max";
    }
    if (next == null) {
      return client.hasUnasked() ? "heartbeat" : null;
    }
    if (Reflect.<Boolean>call(attempt, "isOverAMShareLimit")) {
      return "queue-am-share";
    }
    Resource size = next.getPerAllocationResource();
    if (!Reflect.<Boolean>call(attempt.getQueue(), "fitsInMaxShare", size)) {
      return "queue-max";
    }
    boolean roomWaits = FairApi.nodes(scheduler).stream().anyMatch(node -> hasRoom(node, attempt, size));
    return paced && roomWaits ? "heartbeat" : "no-room";
  }

  private static boolean hasRoom(FSSchedulerNode node, FSAppAttempt attempt, Resource size) {
    RMContainer reserved = node.getReservedContainer();
    if (reserved == null) {
      return Resources.fitsIn(size, node.getUnallocatedResource());
    }
    return reserved.getApplicationAttemptId().equals(attempt.getApplicationAttemptId())
        && Resources.fitsIn(reserved.getReservedResource(), node.getUnallocatedResource());
  }
}
