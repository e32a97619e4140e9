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
import yarnlab.conformance.policy.FileOrder;
import yarnlab.conformance.stub.Reflect;

/** Plays a scenario with a capacity-scheduler.xml on Hadoop's CapacityScheduler and its monitor's policies. */
public final class CapacityJudge extends Timeline {
  static {
    FileOrder.install();
  }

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
  private boolean allocated;

  @Override
  protected long start() throws Exception {
    try {
      manager = new Manager(files(), this::hear);
      manager.start(files());
      monitor = new Monitor(manager, () -> nowMs);
    } catch (RuntimeException e) {
      throw new Refusal(e);
    }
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
      client(rejection.getApplicationId()).known = false;
    } else if (event instanceof RMAppAttemptEvent allocation) {
      due.add(client(allocation.getApplicationAttemptId().getApplicationId()));
      allocated = true;
    } else {
      requests.add((ContainerPreemptEvent) event);
    }
  }

  @Override
  protected void reconfigure() throws Exception {
    manager.refresh(files());
  }

  @Override
  protected void addNode(Node node) throws IOException {
    RMNode added = manager.addNode(node);
    SchedulerNode seen = manager.scheduler.getNode(added.getNodeID());
    members.put(node.name(), new Member(added, seen, FixedOrder.ofContainers(seen)));
  }

  /** Ends the node's containers app by app first, so that they go in a known order. */
  @Override
  protected void removeNode(Node node) {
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
    Client client = new Client(app, clients.size() + 1, manager);
    clients.add(client);
    clientOf.put(app, client);
    client.submit();
    due.add(client);
  }

  @Override
  protected void complete(App app, long containerId) {
    clientOf.get(app).release(containerId);
  }

  @Override
  protected void finish(App app) {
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
    monitor.run(members.values().stream().map(Member::seen).toList());
    carryOutRequests();
    ask();
    Description.refreshUserLimits(manager);
  }

  private boolean ask() {
    boolean asked = false;
    for (Client client : due) {
      asked |= client.known && client.heartbeat(nowMs);
    }
    due.clear();
    manager.drain();
    return asked;
  }

  private boolean offerEveryNode() {
    boolean reserved = false;
    long missed = missedNodes();
    allocated = false;
    for (Member member : members.values()) {
      RMContainer before = member.seen().getReservedContainer();
      manager.send(new NodeUpdateSchedulerEvent(member.node()));
      reserved |= before != member.seen().getReservedContainer();
    }
    return allocated || reserved || missedNodes() > missed;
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
      } else if (kill) {
        client.killed++;
        client.app.lost(Client.number(container.getContainerId()));
        due.add(client);
      } else if (client.attempt().getReservedContainers().contains(container)) {
        client.dropped++;
      }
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
    if (monitor.fault != null) {
      answer.undetermined(monitor.fault + ", and the steps from there on are left out");
      return;
    }
    Description description = new Description(manager, monitor);
    description.writeQueues(step);
    ArrayNode apps = step.putArray("apps");
    clients.forEach(client -> description.writeApp(apps.addObject(), client));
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
