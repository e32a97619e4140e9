package yarnlab.conformance.policy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.event.AsyncDispatcher;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.resourcemanager.RMContext;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.preemption.PreemptionManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.ContainerPreemptEvent;
import org.apache.hadoop.yarn.util.resource.ResourceCalculator;
import org.apache.hadoop.yarn.util.resource.Resources;

/** A scheduler that shows the policy a fixed state and counts the events that it gets back. */
final class StubScheduler extends CapacityScheduler {
  final List<StubApp> apps = new ArrayList<>();
  private final CapacitySchedulerConfiguration conf;
  private final ResourceCalculator calculator;
  private final Resource cluster = State.zero();
  private final Map<String, CSQueue> queues = new HashMap<>();
  private final Map<String, CSQueue> byName = new HashMap<>();
  private final Map<NodeId, StubNode> nodes = new LinkedHashMap<>();
  private final Dispatcher dispatcher = new AsyncDispatcher() {
    @Override public EventHandler<Event> getEventHandler() { return event -> count((ContainerPreemptEvent) event); }
  };
  private final RMContextImpl context = new RMContextImpl() {
    @Override public Dispatcher getDispatcher() { return dispatcher; }
  };
  private final PreemptionManager noKillables = new PreemptionManager();

  StubScheduler(State state, CapacitySchedulerConfiguration conf, long startTime) {
    this.conf = conf;
    this.calculator = conf.getResourceCalculator();
    state.partitions.values().forEach(partition -> Resources.addTo(cluster, partition.total()));
    addQueues(state);
    Map<String, StubNode> byHost = new HashMap<>();
    state.nodes.forEach((host, stated) -> {
      StubNode node = StubNode.of(host, stated);
      byHost.put(host, node);
      nodes.put(node.getNodeID(), node);
    });
    for (State.App stated : state.apps) {
      StubLeaf leaf = (StubLeaf) queues.get(stated.queue());
      StubApp app = StubApp.of(ApplicationId.newInstance(startTime, apps.size()), stated, leaf, byHost);
      leaf.add(app, state.partitions.keySet());
      apps.add(app);
    }
    context.setNodeLabelManager(new RMNodeLabelsManager() {
      @Override public Set<String> getClusterNodeLabelNames() { return state.partitions.keySet(); }
      @Override public boolean isExclusiveNodeLabel(String name) { return state.partitions.get(name).exclusive(); }
      @Override public Resource getResourceByLabel(String name, Resource all) { return state.partitions.get(name).total(); }
    });
  }

  private void addQueues(State state) {
    Set<String> parents = new HashSet<>();
    state.queues.stream().skip(1).forEach(queue -> parents.add(queue.parent().path()));
    for (State.Queue stated : state.queues) {
      StubParent parent = stated.parent() == null ? null : (StubParent) queues.get(stated.parent().path());
      QueueFacts facts = new QueueFacts(state, stated, parent == null ? null : parent.facts, conf, calculator);
      CSQueue queue = parents.contains(stated.path()) ? StubParent.of(facts)
          : StubLeaf.of(facts, state.usersPerQueue, conf, calculator);
      queues.put(stated.path(), queue);
      byName.put(PolicyApi.nameOf(stated.path()), queue);
      if (parent != null) {
        parent.getChildQueues().add(queue);
      }
    }
  }

  private void count(ContainerPreemptEvent event) {
    StubApp app = apps.get(event.getAppId().getApplicationId().getId());
    switch (event.getType()) {
      case MARK_CONTAINER_FOR_PREEMPTION -> app.marked++;
      case MARK_CONTAINER_FOR_KILLABLE -> app.killed++;
      case KILL_RESERVED_CONTAINER -> app.dropped.add(event.getContainer());
      default -> throw new IllegalStateException("the policy sent " + event);
    }
  }

  @Override public CapacitySchedulerConfiguration getConfiguration() { return conf; }
  @Override public ResourceCalculator getResourceCalculator() { return calculator; }
  @Override public RMContext getRMContext() { return context; }
  @Override public PreemptionManager getPreemptionManager() { return noKillables; }
  @Override public Resource getClusterResource() { return cluster; }
  @Override public CSQueue getRootQueue() { return queues.get("root"); }
  @Override public CSQueue getQueue(String name) { return byName.get(name); }
  @Override public List<FiCaSchedulerNode> getAllNodes() { return new ArrayList<>(nodes.values()); }
  @Override public FiCaSchedulerNode getNode(NodeId id) { return nodes.get(id); }
  @Override public FiCaSchedulerNode getSchedulerNode(NodeId id) { return nodes.get(id); }
  @Override public FiCaSchedulerApp getApplicationAttempt(ApplicationAttemptId id) { return apps.get(id.getApplicationId().getId()); }

  // No @Override: 3.1 does not have this method.
  public String normalizeQueueName(String path) { return path; }

  /** The real scheduler, too, looks for a reservation on the node where it was first made. */
  @Override
  public boolean moveReservedContainer(RMContainer reservation, FiCaSchedulerNode target) {
    StubNode source = nodes.get(reservation.getNodeId());
    if (source.reservation != reservation || !source.getPartition().equals(target.getPartition())) {
      return false;
    }
    source.reservation = null;
    ((StubContainer) reservation).node = (StubNode) target;
    ((StubNode) target).reservation = reservation;
    return true;
  }
}
