package yarnlab.conformance.stub;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.security.YarnAuthorizationProvider;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.ahs.RMApplicationHistoryWriter;
import org.apache.hadoop.yarn.server.resourcemanager.metrics.NoOpSystemMetricPublisher;
import org.apache.hadoop.yarn.server.resourcemanager.placement.PlacementManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.ContainerAllocationExpirer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.constraint.AllocationTagsManager;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;
import yarnlab.conformance.ResourceTypes;

/** What a scheduler needs of a ResourceManager, with no service started: no thread, no port, no state store. */
public final class BareManager {
  public static final String RACK = "/default-rack";

  public final RMContextImpl context = new RMContextImpl();

  /** Events that the scheduler sends go straight to the listener. */
  public BareManager(Configuration conf, EventHandler<Event<?>> listener) {
    DefaultMetricsSystem.setMiniClusterMode(true);
    // The minimum and maximum allocations are read once, with the resource types.
    ResourceUtils.resetResourceTypes(conf);
    Dispatcher dispatcher = Reflect.answering(Dispatcher.class, Map.of("getEventHandler", listener));
    set("setDispatcher", Dispatcher.class, dispatcher);
    context.setYarnConfiguration(conf);
    context.setQueuePlacementManager(new PlacementManager());
    context.setAllocationTagsManager(new AllocationTagsManager(context));
    context.setRMApplicationHistoryWriter(new RMApplicationHistoryWriter());
    context.setSystemMetricsPublisher(new NoOpSystemMetricPublisher());
    set("setContainerAllocationExpirer", ContainerAllocationExpirer.class, new ContainerAllocationExpirer(dispatcher));
  }

  /** Calls a setter of the context that is not public. Reflection would load classes that are not on the path. */
  public <T> void set(String setter, Class<T> type, T value) {
    try {
      MethodHandles.privateLookupIn(RMContextImpl.class, MethodHandles.lookup())
          .findVirtual(RMContextImpl.class, setter, MethodType.methodType(void.class, type)).invoke(context, value);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Clears what Hadoop keeps in static fields, so that the next scenario starts afresh. */
  public static void forget() {
    QueueMetrics.clearQueueMetrics();
    DefaultMetricsSystem.shutdown();
    YarnAuthorizationProvider.destroy();
    ResourceTypes.reset();
  }

  /** A healthy node that has nothing to report in its heartbeats. */
  public RMNode node(NodeId id, String name, Resource size, Set<String> labels) {
    Map<String, Object> answers = new HashMap<>(Map.of(
        "getNodeID", id, "getHostName", name, "getNodeAddress", id.toString(),
        "getHttpAddress", id.toString(), "getRackName", RACK, "getTotalCapability", size, "getNodeLabels", labels,
        "getState", NodeState.RUNNING, "getRMContext", context));
    answers.put("pullContainerUpdates", List.of());
    answers.put("pullNewlyIncreasedContainers", List.of());
    return Reflect.answering(RMNode.class, answers);
  }

  /** Registers an app with its current attempt. amRequests is null for an unmanaged AM. */
  public void register(ApplicationAttemptId id, ApplicationSubmissionContext submission, List<ResourceRequest> amRequests,
      Supplier<Container> master, Consumer<String> onDiagnostic) {
    RMAppAttempt attempt = Reflect.answering(RMAppAttempt.class, Map.of(
        "getAppAttemptId", id, "getMasterContainer", master, "getSubmissionContext", submission,
        "getRMAppAttemptMetrics", new RMAppAttemptMetrics(id, context), "updateAMLaunchDiagnostics", onDiagnostic));
    Supplier<List<ResourceRequest>> requests = () -> amRequests;
    context.getRMApps().put(id.getApplicationId(), Reflect.answering(RMApp.class, Map.of(
        "getApplicationId", id.getApplicationId(), "getApplicationSubmissionContext", submission,
        "getCurrentAppAttempt", attempt, "getRMAppAttempt", attempt, "getAMResourceRequests", requests,
        "getApplicationSchedulingEnvs", Map.of())));
  }
}
