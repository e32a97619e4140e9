package yarnlab.conformance.live;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationClientProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.GetApplicationsRequest;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.ResourceManagerAdministrationProtocol;
import org.apache.hadoop.yarn.server.api.ResourceTracker;
import org.apache.hadoop.yarn.server.api.ServerRMProxy;
import org.apache.hadoop.yarn.server.api.protocolrecords.AddToClusterNodeLabelsRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.RefreshQueuesRequest;

/**
 * One plan against one ResourceManager. What is due at a time is spread over the second that follows, so that no two
 * things race: submissions and events, then each node's heartbeat, then the preemption monitor, then the AMs' calls.
 */
final class Run {
  private static final long FIRST_HEARTBEAT_MS = 150;
  private static final long LAST_HEARTBEAT_MS = 400;
  private static final long MONITOR_MS = 500;
  private static final long WATCH_PHASE_MS = 450;
  private static final long WATCH_INTERVAL_MS = 500;
  private static final long WARM_UP_LIMIT_MS = 40_000;
  private static final YarnConfiguration DEFAULTS = new YarnConfiguration();

  /** The changes are those of each app of the plan; lateMs is the longest that a stand-in was behind its time. */
  record Outcome(List<List<Client.Change>> changes, long lateMs, String failed) {}

  interface Work {
    void run() throws Exception;
  }

  private record Action(long atMs, Work work) {}

  final Plan plan;
  final Clock clock = new Clock();
  final YarnConfiguration conf = new YarnConfiguration(DEFAULTS);
  /** The nodes in the cluster now, by host. */
  final Map<String, NodeManager> nodes = new ConcurrentHashMap<>();
  final Map<ApplicationId, Client> clientsById = new ConcurrentHashMap<>();
  /** In the plan's order. */
  final List<Client> clients = new ArrayList<>();
  ResourceTracker tracker;
  ResourceManagerAdministrationProtocol admin;
  volatile boolean over;

  private final List<Action> actions = new ArrayList<>();
  private final AtomicReference<String> failure = new AtomicReference<>();
  private ApplicationClientProtocol watcher;

  Run(Plan plan) {
    this.plan = plan;
    plan.manager().addresses().forEach(conf::set);
    conf.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 2000);
    conf.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 1000);
  }

  <T> T connect(UserGroupInformation user, Class<T> protocol) throws Exception {
    return user.doAs((PrivilegedExceptionAction<T>) () -> ClientRMProxy.createRMProxy(conf, protocol));
  }

  void spawn(Work work) {
    Driver.THREADS.execute(() -> guarded(work));
  }

  /** A failure ends this run, and leaves the others in the JVM alone. */
  private void guarded(Work work) {
    try {
      work.run();
    } catch (Exception e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      failure.compareAndSet(null, trace.toString());
      over = true;
    }
  }

  /** Does all that comes before 0 s. */
  Void prepare() {
    guarded(() -> {
      UserGroupInformation operator = UserGroupInformation.getCurrentUser();
      watcher = connect(operator, ApplicationClientProtocol.class);
      admin = connect(operator, ResourceManagerAdministrationProtocol.class);
      tracker = ServerRMProxy.createRMProxy(conf, ResourceTracker.class);
      for (Plan.Label label : plan.labels()) {
        admin.addToClusterNodeLabels(AddToClusterNodeLabelsRequest.newInstance(List.of(NodeLabel.newInstance(label.name(), label.exclusive()))));
      }
      plan.events().forEach(event -> actions.add(new Action(event.atMs(), () -> refresh(event))));
      prepareNodes();
      warmUp();
      prepareApps();
      actions.sort(Comparator.comparingLong(Action::atMs));
    });
    return null;
  }

  private void prepareNodes() throws Exception {
    int port = Launcher.listen(this);
    int count = plan.nodes().size();
    for (int i = 0; i < count; i++) {
      Plan.Node spec = plan.nodes().get(i);
      long phaseMs = FIRST_HEARTBEAT_MS + (LAST_HEARTBEAT_MS - FIRST_HEARTBEAT_MS) * i / count;
      NodeManager node = new NodeManager(this, spec, port, phaseMs);
      if (spec.joinMs() == Plan.NEVER) {
        node.join();
      } else {
        actions.add(new Action(spec.joinMs(), node::join));
      }
      if (spec.leaveMs() != Plan.NEVER) {
        actions.add(new Action(spec.leaveMs(), node::leave));
      }
    }
  }

  private void prepareApps() throws Exception {
    for (Plan.App spec : plan.apps()) {
      Client client = new Client(this, spec);
      clients.add(client);
      actions.add(new Action(spec.submitMs(), client::submit));
    }
  }

  /** Runs one small app to its end, so that loading classes is not timed. */
  private void warmUp() throws Exception {
    Plan.App first = plan.apps().get(0);
    Plan.Request small = new Plan.Request(1, 1, 1, null, null, 0, false);
    Client client = new Client(this,
        new Plan.App("warm-up", first.queue(), first.user(), null, 0, Plan.NEVER, List.of(), small, 0, List.of(small)));
    client.submit();
    long limitMs = clock.now() + WARM_UP_LIMIT_MS;
    while (!over && !client.ended()) {
      if (clock.now() > limitMs) {
        client.kill();
      }
      Thread.sleep(WATCH_INTERVAL_MS);
      watch();
    }
  }

  private void refresh(Plan.Event event) throws Exception {
    for (Map.Entry<String, String> file : event.files().entrySet()) {
      Files.writeString(Path.of(plan.manager().confDir(), file.getKey()), file.getValue());
    }
    admin.refreshQueues(RefreshQueuesRequest.newInstance());
  }

  /** Sets 0 s just before a round of the preemption monitor, once the warm-up's room is free, and returns that time. */
  long startClock() {
    Plan.Manager manager = plan.manager();
    long earliest = System.currentTimeMillis() + 2 * plan.heartbeatMs();
    long zero = earliest + Math.floorMod(manager.monitorEpochMs() - MONITOR_MS - earliest, manager.monitorMs());
    clock.start(zero);
    return zero;
  }

  Outcome play() {
    spawn(this::act);
    guarded(() -> {
      while (!over && clock.now() < plan.endMs()) {
        long dueMs = clock.next(WATCH_PHASE_MS, WATCH_INTERVAL_MS);
        clock.sleepUntil(dueMs);
        watch();
        clock.done(dueMs);
      }
    });
    over = true;
    return new Outcome(clients.stream().map(client -> client.changes).toList(), clock.latestMs(), failure.get());
  }

  private void act() throws Exception {
    for (Action action : actions) {
      clock.sleepUntil(action.atMs());
      if (over) {
        return;
      }
      action.work().run();
      clock.done(action.atMs());
    }
  }

  private void watch() throws Exception {
    for (ApplicationReport report : watcher.getApplications(GetApplicationsRequest.newInstance()).getApplicationList()) {
      clientsById.get(report.getApplicationId()).observe(report);
    }
  }
}
