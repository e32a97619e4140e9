package yarnlab.conformance.capacity;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.ContainerPreemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeUpdateSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEventType;
import yarnlab.conformance.Answer;
import yarnlab.conformance.App;
import yarnlab.conformance.Timeline;
import yarnlab.conformance.stub.Reflect;

/** Plays a scenario with a capacity-scheduler.xml on Hadoop's CapacityScheduler and its monitor's policies. */
public final class CapacityJudge extends Timeline {
  private record Member(RMNode node, SchedulerNode seen, Set<ContainerId> containers) {}

  private final Map<String, Member> members = new LinkedHashMap<>();
  /** In the order of submission, which the application ids follow. */
  private final List<Client> clients = new ArrayList<>();
  private final Map<App, Client> clientOf = new HashMap<>();
  /** The AMs that have containers to collect or to ask for. */
  private final Set<Client> due = new TreeSet<>(Comparator.comparingInt(client -> client.app.index));
  private final List<ContainerPreemptEvent> requests = new ArrayList<>();
  private Manager manager;
  private Monitor monitor;
  private Activities activities;
  private boolean allocated;
  private boolean asynchronous;
  /** The apps' entries in the last step, for as long as nothing has changed since. */
  private final Map<Client, ObjectNode> unchangedEntries = new HashMap<>();

  @Override
  protected long start() throws Exception {
    try {
      manager = new Manager(files(), this::hear);
      manager.start(files());
      asynchronous = files().asynchronous();
      monitor = new Monitor(manager, () -> nowMs);
    } catch (RuntimeException e) {
      throw new Refusal(e);
    }
    activities = new Activities(manager);
    return monitor.intervalMs();
  }

  private ConfigurationFiles files() {
    return new ConfigurationFiles(scenario, conf, queueFile);
  }

  private Client client(ApplicationId id) {
    return clients.get(id.getId() - 1);
  }

  private void hear(Event<?> event) {
    if (event instanceof RMAppEvent rejection) {
      Client client = client(rejection.getApplicationId());
      client.known = false;
      // An app heeds only the first of two rejections.
      client.rejection = Objects.requireNonNullElse(client.rejection, rejection.getDiagnosticMsg());
    } else if (event instanceof RMAppAttemptEvent allocation) {
      due.add(client(allocation.getApplicationAttemptId().getApplicationId()));
      allocated = true;
    } else {
      requests.add((ContainerPreemptEvent) event);
    }
  }

  /** Drops the evidence on why apps wait, which holds only for the state in which it was gathered. */
  private void noteChange() {
    activities.forget();
    unchangedEntries.clear();
    checkAppOrder();
  }

  /** Before 3.3, size-based weight can order apps in a circle, and Hadoop's skip list then finds them by chance. */
  private void checkAppOrder() {
    if (queueFile.contains("size-based-weight") && monitor.fault == null && !FixedOrder.holdsForApps(manager.scheduler)) {
      monitor.fault = "Hadoop's order of a leaf's apps contradicted itself";
    }
  }

  @Override
  protected void reconfigure() throws Exception {
    noteChange();
    manager.refresh(files());
  }

  @Override
  protected void addNode(Node node) throws IOException {
    noteChange();
    clients.stream().filter(client -> client.known).forEach(client -> client.nameHost(node.name()));
    RMNode added = manager.addNode(node);
    SchedulerNode seen = manager.scheduler.getNode(added.getNodeID());
    members.put(node.name(), new Member(added, seen, FixedOrder.ofContainers(seen)));
  }

  /** Ends the node's containers app by app first, so that they go in a known order. */
  @Override
  protected void removeNode(Node node) {
    noteChange();
    Member member = members.remove(node.name());
    while (!member.containers().isEmpty()) {
      ContainerId oldest = member.containers().iterator().next();
      Client client = client(oldest.getApplicationAttemptId().getApplicationId());
      if (manager.scheduler.getRMContainer(oldest).isAMContainer()) {
        client.startOver();
        continue;
      }
      for (ContainerId id : new TreeSet<>(member.containers())) {
        if (id.getApplicationAttemptId().equals(oldest.getApplicationAttemptId())) {
          client.app.lost(Client.number(id));
          client.release(Client.number(id));
        }
      }
      due.add(client);
    }
    manager.send(new NodeRemovedSchedulerEvent(member.node()));
  }

  @Override
  protected void submit(App app) {
    noteChange();
    Client client = new Client(app, clients.size() + 1, manager);
    clients.add(client);
    clientOf.put(app, client);
    client.submit();
    due.add(client);
  }

  @Override
  protected void complete(App app, long containerId) {
    noteChange();
    clientOf.get(app).release(containerId);
  }

  @Override
  protected void finish(App app) {
    noteChange();
    clientOf.get(app).finish();
  }

  @Override
  protected void schedule() {
    ask();
    do {
      while (offerEveryNode()) {
        // until a round achieves nothing
      }
    } while (ask());
    monitor.run(seenNodes());
    carryOutRequests();
    ask();
    Description.refreshUserLimits(manager);
  }

  @Override
  protected void call(App app) {
    if (clientOf.get(app).call(nowMs, members.keySet())) {
      noteChange();
    }
    manager.drain();
  }

  @Override
  protected void heartbeats() {
    while (offerEveryNode() && asynchronous) {
      // Hadoop's threads would offer each node many times between two heartbeats.
    }
    due.stream().filter(client -> client.known).forEach(client -> client.launch(nowMs));
    due.clear();
    monitor.noteCreated(seenNodes());
  }

  @Override
  protected void runPolicy() {
    monitor.run(seenNodes());
    carryOutRequests();
    Description.refreshUserLimits(manager);
  }

  private List<SchedulerNode> seenNodes() {
    return members.values().stream().map(Member::seen).toList();
  }

  private boolean ask() {
    boolean asked = false;
    for (Client client : due) {
      if (client.known) {
        client.launch(nowMs);
        asked |= client.call(nowMs, members.keySet());
      }
    }
    if (asked) {
      noteChange();
    }
    due.clear();
    manager.drain();
    return asked;
  }

  private boolean offerEveryNode() {
    boolean placed = false;
    long missed = missedNodes();
    activities.forget();
    for (Member member : members.values()) {
      placed |= offer(member);
    }
    if (placed || missedNodes() > missed) {
      activities.forget();
      return true;
    }
    return false;
  }

  /** Gives a node a heartbeat, and says whether that changed its containers or its reservation. */
  private boolean offer(Member member) {
    RMContainer reserved = member.seen().getReservedContainer();
    int containers = member.containers().size();
    allocated = false;
    activities.record(member.seen(), () -> manager.send(new NodeUpdateSchedulerEvent(member.node())));
    if (allocated && reserved == null && pace != null && !unchangedEntries.isEmpty()) {
      noteServedFirst(member.containers().stream().skip(containers).findFirst().orElseThrow());
    }
    checkAppOrder();
    boolean changed = allocated || reserved != member.seen().getReservedContainer();
    if (changed) {
      unchangedEntries.clear();
    }
    return changed;
  }

  /** An app that is served with nothing changed since the last step was waiting only for this heartbeat. */
  private void noteServedFirst(ContainerId id) {
    Client client = client(id.getApplicationAttemptId().getApplicationId());
    Waits.writeServed(unchangedEntries.get(client), client, manager.scheduler.getRMContainer(id));
  }

  /** How far requests have come towards borrowing a non-exclusive label, which counts as progress. */
  private long missedNodes() {
    long missed = 0;
    for (Client client : manager.labels.shared.isEmpty() ? List.<Client>of() : clients) {
      if (client.known) {
        Collection<Object> counts = Reflect.get(client.attempt(), "missedNonPartitionedReqSchedulingOpportunity");
        for (Object request : new HashSet<>(counts)) {
          missed += Math.min(Collections.frequency(counts, request), members.size());
        }
      }
    }
    return missed;
  }

  /** Passes the policy's requests on to the scheduler. AMs are killed last, since each takes its app's containers along. */
  private void carryOutRequests() {
    Set<Client> beheaded = new TreeSet<>(Comparator.comparing(client -> client.id));
    for (ContainerPreemptEvent request : List.copyOf(requests)) {
      RMContainer container = request.getContainer();
      Client client = client(request.getAppId().getApplicationId());
      boolean kill = request.getType() == SchedulerEventType.MARK_CONTAINER_FOR_KILLABLE;
      if (kill && container != manager.scheduler.getRMContainer(container.getContainerId())) {
        monitor.fault = "Hadoop's policy aimed a kill at a reservation that has since become a container";
      }
      if (request.getType() == SchedulerEventType.MARK_CONTAINER_FOR_PREEMPTION) {
        client.marked++;
        manager.send(request);
        continue;
      }
      if (kill) {
        client.killed++;
        client.app.lost(Client.number(container.getContainerId()));
        due.add(client);
      } else if (client.attempt().getReservedContainers().contains(container)) {
        client.dropped++;
      }
      noteChange();
      if (kill && container.isAMContainer()) {
        beheaded.add(client);
      } else {
        manager.send(request);
      }
    }
    requests.clear();
    beheaded.forEach(Client::startOver);
  }

  @Override
  protected void describe(ObjectNode step) {
    checkAppOrder();
    if (monitor.fault != null) {
      answer.undetermined(monitor.fault + ", and the steps from there on are left out");
      return;
    }
    Description description = new Description(manager, monitor, new Waits(manager, activities));
    description.writeQueues(step);
    ArrayNode apps = step.putArray("apps");
    for (Client client : clients) {
      ObjectNode entry = apps.addObject();
      description.writeApp(entry, client);
      unchangedEntries.put(client, entry);
    }
    ArrayNode nodes = step.putArray("nodes");
    members.forEach((name, member) -> {
      RMContainer reserved = member.seen().getReservedContainer();
      ObjectNode node = nodes.addObject().put("name", name)
          .put("reservedFor", reserved == null ? null : client(reserved.getApplicationAttemptId().getApplicationId()).app.name);
      Answer.put(node, "used", member.seen().getAllocatedResource());
    });
  }

  @Override
  protected void stop() {
    if (manager != null) {
      manager.stop();
    }
  }
}
