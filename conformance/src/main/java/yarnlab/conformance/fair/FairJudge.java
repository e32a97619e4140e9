package yarnlab.conformance.fair;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptState;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerEventType;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeUpdateSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.AllocationFileLoaderService;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairSchedulerConfiguration;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.App;
import yarnlab.conformance.Timeline;
import yarnlab.conformance.stub.BareManager;
import yarnlab.conformance.stub.Reflect;

/** Feeds the real FairScheduler a scenario's events and heartbeats. None of its threads is started. */
public final class FairJudge extends Timeline {
  private static final Configuration DEFAULTS = defaults();

  private final FairScheduler scheduler = FairApi.newScheduler();
  private final Map<Node, FSSchedulerNode> schedulerNodes = new LinkedHashMap<>();
  private final SortedMap<Integer, Client> clients = new TreeMap<>();
  /** The apps that the current heartbeat has given a container. */
  private final Set<Client> served = new LinkedHashSet<>();
  private Map<String, String> startConf;
  private BareManager manager;
  private Preemptor preemptor;
  private Path allocationFile;
  private long attempts;
  /** The time of the last round of heartbeats that changed nothing, and of the last kill. */
  private long futileMs = -1;
  private long killMs = -1;

  private static Configuration defaults() {
    Configuration defaults = new YarnConfiguration();
    defaults.set(CommonConfigurationKeysPublic.HADOOP_SECURITY_GROUP_MAPPING, AppGroups.class.getName());
    // Until this wait is over, by the wall clock, the maximum allocation is not lowered to the largest node.
    defaults.setLong(YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_SCHEDULING_WAIT_MS, Long.MAX_VALUE);
    return defaults;
  }

  @Override
  protected long start() throws IOException, Refusal {
    allocationFile = Files.writeString(Files.createTempFile("fair-scheduler", ".xml"), queueFile);
    Configuration configuration = new Configuration(DEFAULTS);
    startConf = Map.copyOf(conf);
    scenario.defaults().forEach(configuration::set);
    conf.forEach(configuration::set);
    configuration.set(FairSchedulerConfiguration.ALLOCATION_FILE, allocationFile.toString());
    Groups.getUserToGroupsMappingServiceWithLoadedConfiguration(configuration);
    BareManager.forget();
    manager = new BareManager(configuration, this::hear);
    manager.set("setScheduler", ResourceScheduler.class, scheduler);
    scheduler.setRMContext(manager.context);
    scheduler.setClock(() -> nowMs);
    FixedOrder.ofNodes(scheduler);
    FairApi.orderAwaitedQueues(scheduler);
    try {
      scheduler.init(configuration);
    } catch (RuntimeException refused) {
      throw new Refusal(ExceptionUtils.getRootCause(refused));
    }
    preemptor = new Preemptor(scheduler, victim -> clientOf(victim.getApplicationAttemptId()).marked++);
    return 1000;
  }

  private void hear(Event<?> event) {
    if (event instanceof RMAppAttemptEvent heard && heard.getType() == RMAppAttemptEventType.CONTAINER_ALLOCATED) {
      served.add(clientOf(heard.getApplicationAttemptId()));
    } else if (event instanceof RMAppEvent heard && heard.getType() == RMAppEventType.APP_REJECTED) {
      clients.get(heard.getApplicationId().getId() - 1).rejection = heard.getDiagnosticMsg();
    }
  }

  private Client clientOf(ApplicationAttemptId attempt) {
    return clients.get(attempt.getApplicationId().getId() - 1);
  }

  @Override
  protected void reconfigure() throws Exception {
    if (!conf.equals(startConf)) {
      throw new UnsupportedOperationException("the Fair Scheduler takes new properties only at a restart");
    }
    Files.writeString(allocationFile, queueFile);
    Reflect.<AllocationFileLoaderService>get(scheduler, "allocsLoader").reloadAllocations();
    startUnmanaged(clients.values());
  }

  @Override
  protected void addNode(Node node) {
    var joining = manager.node(NodeId.newInstance(node.name(), 1), node.name(), node.size(), Set.of());
    scheduler.handle(new NodeAddedSchedulerEvent(joining));
    schedulerNodes.put(node, scheduler.getSchedulerNode(joining.getNodeID()));
    FixedOrder.ofContainers(schedulerNodes.get(node));
  }

  @Override
  protected void removeNode(Node node) {
    FSSchedulerNode leaving = schedulerNodes.remove(node);
    List<RMContainer> lost = leaving.getRunningContainersWithAMsAtTheEnd();
    scheduler.handle(new NodeRemovedSchedulerEvent(leaving.getRMNode()));
    lost.forEach(container -> clientOf(container.getApplicationAttemptId()).lose(container));
    Collections.reverse(lost);
    lost.stream().filter(RMContainer::isAMContainer).forEach(am -> restart(clientOf(am.getApplicationAttemptId())));
  }

  private void restart(Client client) {
    client.endAttempt(RMAppAttemptState.FAILED);
    client.startAttempt(++attempts);
    startUnmanaged(clients.values());
  }

  @Override
  protected void submit(App app) {
    Client client = new Client(app, scheduler, manager);
    clients.put(app.index, client);
    if (client.submit()) {
      client.startAttempt(++attempts);
      startUnmanaged(List.of(client));
    } else {
      app.state = App.State.REJECTED;
    }
  }

  @Override
  protected void complete(App app, long containerId) {
    RMContainer container = clients.get(app.index).container(containerId);
    scheduler.completedContainer(container, SchedulerUtils.createAbnormalContainerStatus(container.getContainerId(), ""),
        RMContainerEventType.FINISHED);
  }

  @Override
  protected void finish(App app) {
    clients.get(app.index).finish();
    startUnmanaged(clients.values());
  }

  /** An app with an unmanaged AM runs as soon as maxRunningApps lets it. */
  private static void startUnmanaged(Iterable<Client> candidates) {
    for (Client client : candidates) {
      if (client.app.am == null && client.app.state == App.State.ACCEPTED && Description.runnable(client.attempt)) {
        client.app.state = App.State.RUNNING;
      }
    }
  }

  @Override
  protected void schedule() {
    repeatRounds();
    runPolicy();
  }

  @Override
  protected void call(App app) {
    Client client = clients.get(app.index);
    client.collect(nowMs);
    client.ask();
  }

  @Override
  protected void heartbeats() {
    if (Reflect.<Boolean>get(scheduler, "continuousSchedulingEnabled")) {
      repeatRounds();
    } else {
      round();
    }
  }

  @Override
  protected void runPolicy() {
    // Before YARN-9173 even a round that places nothing may change the shares, and so outdate its own diagnostics.
    List<Resource> before = shares();
    update();
    if (FairApi.SHARES_FOLLOW_ORDER && !before.equals(shares())) {
      futileMs = -1;
    }
    if (preempt()) {
      killMs = nowMs;
      update();
    }
  }

  private List<Resource> shares() {
    return scheduler.getQueueManager().getLeafQueues().stream().map(leaf -> Resources.clone(leaf.getFairShare())).toList();
  }

  private void repeatRounds() {
    for (boolean changed = true; changed; ) {
      changed = round();
    }
  }

  /** Gives an update and then each node a heartbeat. Returns whether those changed anything. */
  private boolean round() {
    update();
    clients.values().forEach(client -> client.diagnostics.clear());
    boolean changed = false;
    for (FSSchedulerNode node : schedulerNodes.values()) {
      changed |= heartbeat(node);
    }
    if (!changed) {
      futileMs = nowMs;
    }
    return changed;
  }

  private void update() {
    for (Client client : clients.values()) {
      if (client.attempt == null) {
        continue;
      }
      // The ResourceManager asks for an AM at once. At the heartbeat pace, tasks wait for their AM's call.
      if (client.asking && (pace == null || client.needsAm())) {
        client.ask();
      }
      client.nameNodes();
    }
    preemptor.updateShares();
  }

  /** Returns whether the heartbeat started a container or changed the node's reservation. */
  private boolean heartbeat(FSSchedulerNode node) {
    RMContainer reserved = node.getReservedContainer();
    served.clear();
    scheduler.handle(new NodeUpdateSchedulerEvent(node.getRMNode()));
    for (Client client : served) {
      if (pace == null || client.needsAm()) {
        client.collect(nowMs);
      }
    }
    return !served.isEmpty() || reserved != node.getReservedContainer();
  }

  /** Returns whether anything was killed. */
  private boolean preempt() {
    List<RMContainer> killed = new ArrayList<>();
    preemptor.preempt(killed::add);
    SortedMap<Integer, Client> beheaded = new TreeMap<>();
    for (RMContainer container : killed) {
      Client client = clientOf(container.getApplicationAttemptId());
      client.killed++;
      client.lose(container);
      if (container.isAMContainer()) {
        beheaded.put(client.app.index, client);
      }
    }
    for (Client client : beheaded.values()) {
      // The report counts the marked containers that go with an AM as killed.
      client.killed += Reflect.<Set<?>>call(client.attempt, "getPreemptionContainerIds").size();
      restart(client);
    }
    return !killed.isEmpty();
  }

  @Override
  protected void describe(ObjectNode step) {
    if (clients.values().stream().anyMatch(client -> client.refusedMidway)) {
      answer.undetermined("Hadoop refused a call of an AM that was under way, and the steps from there on are left out");
      return;
    }
    if (preemptor.restoredToLaterAttempt) {
      answer.undetermined("Hadoop killed an ended container and asked for it a second time, and the steps from there on are left out");
      return;
    }
    boolean killed = killMs == nowMs;
    new Description(scheduler, clients.values(), pace != null, killed, futileMs == nowMs && !killed).write(step);
    // Hadoop's loader does this every ten seconds, and yarnlab before each step.
    FairApi.makeAwaitedQueues(scheduler);
  }

  @Override
  protected void stop() throws IOException {
    scheduler.stop();
    BareManager.forget();
    Files.deleteIfExists(allocationFile);
  }
}
