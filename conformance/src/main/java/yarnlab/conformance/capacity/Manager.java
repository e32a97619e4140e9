package yarnlab.conformance.capacity;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.LocalConfigurationProvider;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.ApplicationMasterService;
import org.apache.hadoop.yarn.server.resourcemanager.RMAppManager;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.placement.PlacementRule;
import org.apache.hadoop.yarn.server.resourcemanager.recovery.NullRMStateStore;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptState;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.ContainerPreemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.security.NMTokenSecretManagerInRM;
import org.apache.hadoop.yarn.server.resourcemanager.security.RMContainerTokenSecretManager;
import org.apache.hadoop.yarn.server.security.ApplicationACLsManager;
import org.objenesis.ObjenesisStd;
import yarnlab.conformance.Timeline;
import yarnlab.conformance.stub.BareManager;
import yarnlab.conformance.stub.Reflect;

/**
 * Hadoop's Capacity Scheduler, with the real app manager, apps and attempts in front of it. Events wait in one queue
 * and run on the caller's thread. An attempt's state machine is followed until its AM has a container.
 */
final class Manager {
  /** Nodes differ by port. The address is only a name, and a literal one is never looked up. */
  private static final String HOST = "127.0.0.1";

  final CapacityScheduler scheduler = new CapacityScheduler();
  final RMContextImpl context;
  final Labels labels = new Labels();
  private final Deque<Event<?>> events = new ArrayDeque<>();
  private final Consumer<Event<?>> listener;
  private final BareManager bare;
  private final Desk desk;
  /** The yarn-site.xml of the start, or of the last refresh that succeeded. */
  private Configuration site;
  private int attempts;

  /** The listener hears of rejections, allocations and the preemption policy's requests. */
  Manager(ConfigurationFiles files, Consumer<Event<?>> listener) {
    Configuration conf = files.site();
    this.listener = listener;
    bare = new BareManager(conf, events::add);
    context = bare.context;
    context.setNodeLabelManager(labels);
    context.setScheduler(scheduler);
    context.setConfigurationProvider(new LocalConfigurationProvider());
    RMContainerTokenSecretManager containerTokens = new RMContainerTokenSecretManager(conf);
    NMTokenSecretManagerInRM nodeTokens = new NMTokenSecretManagerInRM(conf);
    containerTokens.rollMasterKey();
    nodeTokens.rollMasterKey();
    bare.set("setContainerTokenSecretManager", RMContainerTokenSecretManager.class, containerTokens);
    bare.set("setNMTokenSecretManager", NMTokenSecretManagerInRM.class, nodeTokens);
    context.setStateStore(new NullRMStateStore() {
      @Override
      public void storeNewApplication(RMApp app) {
        events.add(new RMAppEvent(app.getApplicationId(), RMAppEventType.APP_NEW_SAVED));
      }

      @Override
      public void storeNewApplicationAttempt(RMAppAttempt attempt) {}
    });
    desk = new Desk(conf);
  }

  private final class Desk extends RMAppManager {
    Desk(Configuration conf) {
      super(context, scheduler, new ObjenesisStd().newInstance(NoMasterService.class), new ApplicationACLsManager(conf), conf);
    }

    /** The application's number stands for its time, so that apps are submitted one after another. */
    @SuppressWarnings("deprecation")
    void submit(ApplicationSubmissionContext submission, String user) throws YarnException {
      submitApplication(submission, submission.getApplicationId().getId(), user);
    }
  }

  /** AMs call the scheduler directly, so they need no service to register with. */
  static final class NoMasterService extends ApplicationMasterService {
    NoMasterService() {
      super(null, null);
    }

    @Override
    public void registerAppAttempt(ApplicationAttemptId attempt) {}
  }

  void start(ConfigurationFiles files) throws IOException {
    Configuration conf = files.site();
    labels.init(conf);
    scheduler.setConf(conf);
    scheduler.setRMContext(context);
    scheduler.init(conf);
    FixedOrder.ofNodes(scheduler);
    labels.declareFromNodes(files.scenario().json());
    labels.declareFrom(files.merged());
    site = conf;
  }

  void refresh(ConfigurationFiles files) throws IOException {
    Configuration next = files.site();
    labels.declareFrom(files.merged());
    try {
      scheduler.reinitialize(next, context);
      site = next;
    } catch (IOException refused) {
      // The scheduler has gone back to its old configuration, and the steps show that.
    }
    drain();
  }

  /** The scheduler starts and stops its monitors by yarn-site.xml alone. */
  boolean monitorEnabled() {
    return site.getBoolean(YarnConfiguration.RM_SCHEDULER_ENABLE_MONITORS, false);
  }

  void stop() {
    scheduler.stop();
    BareManager.forget();
  }

  RMNode addNode(Timeline.Node node) throws IOException {
    NodeId id = NodeId.newInstance(HOST, node.index() + 1);
    Set<String> label = node.label().isEmpty() ? Set.of() : Set.of(node.label());
    if (!label.isEmpty()) {
      labels.addLabelsToNode(Map.of(id, label));
    }
    RMNode added = bare.node(id, node.name(), node.size(), label);
    send(new NodeAddedSchedulerEvent(added));
    return added;
  }

  /** Submits as a client does. A request that the ResourceManager turns down at once is thrown. */
  void submit(ApplicationSubmissionContext submission, String user, List<String> groups) throws YarnException {
    for (PlacementRule rule : context.getQueuePlacementManager().getPlacementRules()) {
      // Before 3.4, a rule that goes by the app's name is a class of its own, and has no groups.
      if (!rule.getClass().getSimpleName().startsWith("AppName")) {
        Reflect.set(rule, "groups", GivenGroups.of(groups));
      }
    }
    desk.submit(submission, user);
    drain();
  }

  /** Gives an app that the scheduler has accepted its first attempt. */
  void startFirstAttempt(ApplicationId id) {
    context.getRMApps().get(id).handle(new RMAppEvent(id, RMAppEventType.APP_ACCEPTED));
    drain();
  }

  void startNextAttempt(ApplicationId id) {
    Reflect.call(context.getRMApps().get(id), "createAndStartNewAttempt", false);
    drain();
  }

  void send(SchedulerEvent event) {
    scheduler.handle(event);
    drain();
  }

  void drain() {
    for (Event<?> event; (event = events.poll()) != null; ) {
      if (event instanceof RMAppEvent appEvent) {
        deliver(appEvent);
      } else if (event instanceof RMAppAttemptEvent attemptEvent) {
        deliver(attemptEvent);
      } else if (event instanceof ContainerPreemptEvent) {
        listener.accept(event);
      } else if (event instanceof SchedulerEvent schedulerEvent) {
        scheduler.handle(schedulerEvent);
        if (event instanceof AppAttemptAddedSchedulerEvent added) {
          FixedOrder.ofAttempt(scheduler.getApplicationAttempt(added.getApplicationAttemptId()), ++attempts);
        }
      }
    }
  }

  private void deliver(RMAppEvent event) {
    switch (event.getType()) {
      case START, APP_NEW_SAVED -> context.getRMApps().get(event.getApplicationId()).handle(event);
      case APP_REJECTED -> listener.accept(event);
      default -> { }
    }
  }

  private void deliver(RMAppAttemptEvent event) {
    ApplicationAttemptId id = event.getApplicationAttemptId();
    RMAppAttempt attempt = context.getRMApps().get(id.getApplicationId()).getRMAppAttempt(id);
    switch (event.getType()) {
      case START, ATTEMPT_ADDED -> attempt.handle(event);
      case CONTAINER_ALLOCATED -> {
        if (attempt.getAppAttemptState() == RMAppAttemptState.SCHEDULED) {
          attempt.handle(event);
        }
        listener.accept(event);
      }
      default -> { }
    }
  }
}
