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
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.Event;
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
import yarnlab.conformance.App;
import yarnlab.conformance.Timeline;
import yarnlab.conformance.stub.BareManager;
import yarnlab.conformance.stub.Reflect;

/** Feeds the real FairScheduler a scenario's events and heartbeats. None of its threads is started. */
public final class FairJudge extends Timeline {
  private static final Configuration DEFAULTS = defaults();

  private final FairScheduler scheduler = new FairScheduler();
  private final Map<Node, FSSchedulerNode> schedulerNodes = new LinkedHashMap<>();
  private final SortedMap<Integer, Client> clients = new TreeMap<>();
  /** The apps that the current heartbeat has given a container. */
  private final Set<Client> served = new LinkedHashSet<>();
  private Map<String, String> startConf;
  private BareManager manager;
  private Preemptor preemptor;
  private Path allocationFile;
  private long attempts;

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
    FixedOrder.ofAwaitedQueues(scheduler);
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
    FixedOrder.ofQueues(scheduler);
    Reflect.<AllocationFileLoaderService>get(scheduler, "allocsLoader").reloadAllocations();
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
    FixedOrder.ofQueues(scheduler);
    for (boolean changed = true; changed; ) {
      update();
      changed = false;
      for (FSSchedulerNode node : schedulerNodes.values()) {
        changed |= heartbeat(node);
      }
    }
    if (preempt()) {
      update();
    }
    startUnmanaged(clients.values());
  }

  private void update() {
    clients.values().stream().filter(client -> client.asking && client.attempt != null).forEach(Client::ask);
    preemptor.updateShares();
  }

  /** Returns whether the heartbeat started a container or changed the node's reservation. */
  private boolean heartbeat(FSSchedulerNode node) {
    RMContainer reserved = node.getReservedContainer();
    served.clear();
    scheduler.handle(new NodeUpdateSchedulerEvent(node.getRMNode()));
    for (Client client : served) {
      client.collect(nowMs);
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
    Description.write(step, scheduler, clients.values());
    // Hadoop's loader does this every ten seconds, and yarnlab before each step.
    scheduler.getQueueManager().removePendingIncompatibleQueues();
  }

  @Override
  protected void stop() throws IOException {
    scheduler.stop();
    BareManager.forget();
    Files.deleteIfExists(allocationFile);
  }
}
