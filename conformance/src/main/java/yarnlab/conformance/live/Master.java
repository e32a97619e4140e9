package yarnlab.conformance.live;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.SecretManager.InvalidToken;
import org.apache.hadoop.yarn.api.ApplicationMasterProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.exceptions.ApplicationAttemptNotFoundException;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;

/** One attempt's AM. It asks for all its tasks at once, ignores preemption requests, and asks again for what it loses. */
final class Master {
  private static final String RACK = "/default-rack";
  private static final long UNREGISTER_POLL_MS = 20;

  private final Run run;
  private final Client client;
  private final List<Plan.Request> tasks;
  private final Runnable exit;
  /** The group of each running task. */
  private final Map<ContainerId, Integer> held = new HashMap<>();
  /** The groups to ask for at the next call. */
  private final Set<Integer> toAsk = new TreeSet<>();
  private final List<ContainerId> surplus = new ArrayList<>();
  private ApplicationMasterProtocol manager;
  private int responseId;

  /** The exit ends the AM's own container. */
  Master(Run run, Client client, Runnable exit) {
    this.run = run;
    this.client = client;
    this.exit = exit;
    tasks = client.spec.tasks();
    for (int group = 0; group < tasks.size(); group++) {
      toAsk.add(group);
    }
  }

  void run(Credentials credentials, long firstCallMs) throws Exception {
    UserGroupInformation user = UserGroupInformation.createRemoteUser(client.spec.user());
    user.addCredentials(credentials);
    manager = run.connect(user, ApplicationMasterProtocol.class);
    try {
      run.clock.sleepUntil(firstCallMs);
      manager.registerApplicationMaster(RegisterApplicationMasterRequest.newInstance("localhost", -1, ""));
      keepCalling(firstCallMs);
    } catch (InvalidResourceRequestException refusal) {
      finish(FinalApplicationStatus.FAILED);
    } catch (ApplicationAttemptNotFoundException | InvalidToken attemptIsOver) {
      client.readKills();
    }
  }

  private void keepCalling(long firstCallMs) throws Exception {
    for (long dueMs = firstCallMs; !run.over; dueMs += run.plan.allocateMs()) {
      run.clock.sleepUntil(dueMs);
      call();
      run.clock.done(dueMs);
      if (client.finishDue()) {
        finish(FinalApplicationStatus.SUCCEEDED);
        return;
      }
    }
  }

  /** An ask replaces the scheduler's count, so the AM first collects what it was given, or it would ask for that twice. */
  private void call() throws Exception {
    List<Integer> groups = List.copyOf(toAsk);
    toAsk.clear();
    allocate(List.of());
    if (!groups.isEmpty()) {
      allocate(groups.stream().flatMap(group -> requests(group).stream()).toList());
    }
  }

  private int wanted(int group) {
    return tasks.get(group).count() - client.done[group] - Collections.frequency(held.values(), group);
  }

  private List<ResourceRequest> requests(int group) {
    Plan.Request task = tasks.get(group);
    Priority rank = Priority.newInstance(group + 1);
    int count = wanted(group);
    List<ResourceRequest> requests = new ArrayList<>();
    if (task.local()) {
      run.nodes.keySet().forEach(host -> requests.add(ResourceRequest.newInstance(rank, host, task.size(), count)));
      requests.add(ResourceRequest.newInstance(rank, RACK, task.size(), count));
    }
    requests.add(ResourceRequest.newInstance(rank, ResourceRequest.ANY, task.size(), count, true, task.label()));
    return requests;
  }

  private void allocate(List<ResourceRequest> asks) throws Exception {
    AllocateResponse reply = manager.allocate(AllocateRequest.newInstance(responseId, 0, asks, List.copyOf(surplus), null));
    surplus.clear();
    responseId = reply.getResponseId();
    reply.getAllocatedContainers().forEach(this::launch);
    reply.getCompletedContainersStatuses().forEach(this::completed);
  }

  private void launch(Container container) {
    int group = container.getPriority().getPriority() - 1;
    if (wanted(group) == 0) {
      surplus.add(container.getId());
      return;
    }
    held.put(container.getId(), group);
    long durationMs = tasks.get(group).durationMs();
    NodeManager node = run.nodes.get(container.getNodeId().getHost());
    // If the node has just left, the next reply says that the container is lost.
    if (node != null) {
      node.start(container.getId(), container.getResource(), durationMs == Plan.NEVER ? Long.MAX_VALUE : run.clock.now() + durationMs);
    }
  }

  private void completed(ContainerStatus status) {
    if (status.getExitStatus() == ContainerExitStatus.PREEMPTED) {
      client.killed.incrementAndGet();
    }
    Integer group = held.remove(status.getContainerId());
    if (group == null) {
      // The scheduler itself restores the request of a container that the AM never collected.
      return;
    }
    if (status.getExitStatus() == ContainerExitStatus.SUCCESS) {
      client.done[group]++;
    } else {
      toAsk.add(group);
    }
  }

  private void finish(FinalApplicationStatus status) throws Exception {
    while (!manager.finishApplicationMaster(FinishApplicationMasterRequest.newInstance(status, "", "")).getIsUnregistered()) {
      Thread.sleep(UNREGISTER_POLL_MS);
    }
    exit.run();
  }
}
