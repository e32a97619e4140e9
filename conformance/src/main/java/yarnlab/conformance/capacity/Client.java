package yarnlab.conformance.capacity;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptState;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerState;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.Allocation;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ContainerUpdates;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.scheduler.SchedulerRequestKey;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.App;
import yarnlab.conformance.stub.BareManager;

/** One app's client and AM: it submits, collects its containers and asks for what it lacks. */
final class Client {
  private static final String RACK = BareManager.RACK;

  final App app;
  final ApplicationId id;
  int marked;
  int killed;
  int dropped;
  /** False once the scheduler has turned the app down or been told of its end. */
  boolean known = true;
  /** Hadoop's message, if it turned the app down. */
  String rejection;

  private final Manager manager;
  private final CapacityScheduler scheduler;
  private final List<ResourceRequest> tasks = new ArrayList<>();

  Client(App app, int number, Manager manager) {
    this.app = app;
    this.manager = manager;
    id = ApplicationId.newInstance(1, number);
    scheduler = manager.scheduler;
  }

  RMApp record() {
    return manager.context.getRMApps().get(id);
  }

  FiCaSchedulerApp attempt() {
    return scheduler.getApplicationAttempt(record().getCurrentAppAttempt().getAppAttemptId());
  }

  void submit() {
    ApplicationSubmissionContext submission = ApplicationSubmissionContext.newInstance(id, app.name,
        Objects.requireNonNullElse(app.queue, "default"), app.priority == null ? null : Priority.newInstance(app.priority),
        ContainerLaunchContext.newInstance(null, null, null, null, null, Map.of()), app.am == null, false, 0, null);
    if (app.am != null) {
      submission.setAMContainerResourceRequests(List.of(request(app.am)));
    }
    try {
      manager.submit(submission, app.user, app.groups);
      if (known) {
        prepareTasks();
        manager.startFirstAttempt(id);
      }
    } catch (YarnException refusal) {
      if (record() != null) {
        manager.send(new AppRemovedSchedulerEvent(id, RMAppState.FAILED));
      }
      known = false;
      rejection = refusal.getMessage();
    }
    app.state = !known ? App.State.REJECTED : app.am == null ? App.State.RUNNING : App.State.ACCEPTED;
  }

  private static ResourceRequest request(App.Group group) {
    return ResourceRequest.newInstance(Priority.newInstance(group.rank), ResourceRequest.ANY, Resources.clone(group.size), 1, true, group.label);
  }

  /** Puts the tasks through the checks that an AM's first request meets, at once, as yarnlab does. */
  private void prepareTasks() throws YarnException {
    app.tasks.forEach(group -> tasks.add(request(group)));
    CapacityApi.normalizeAndValidate(tasks, (CSQueue) scheduler.getSchedulerApplications().get(id).getQueue(), manager);
  }

  /** Starts the AM if it has been given its container. */
  void launch(long nowMs) {
    Container master = record().getCurrentAppAttempt().getMasterContainer();
    if (app.state == App.State.ACCEPTED && master != null) {
      app.started(number(master.getId()), app.am, nowMs);
      app.state = App.State.RUNNING;
    }
  }

  /** Collects the containers given since the last call, and asks for the tasks still wanted. Says whether it asked. */
  boolean call(long nowMs, Collection<String> hosts) {
    if (app.state != App.State.RUNNING) {
      return false;
    }
    for (Container container : allocate(List.of()).getContainers()) {
      app.started(number(container.getId()), app.group(container.getPriority().getPriority()), nowMs);
    }
    List<ResourceRequest> asks = new ArrayList<>();
    for (ResourceRequest task : tasks) {
      App.Group group = groupOf(task);
      if (group.wanted() == outstanding(task)) {
        continue;
      }
      asks.add(ResourceRequest.newInstance(task.getPriority(), ResourceRequest.ANY, task.getCapability(), group.wanted(), true,
          task.getNodeLabelExpression()));
      if (group.local) {
        asks.add(requestAt(RACK, task));
        hosts.forEach(host -> asks.add(requestAt(host, task)));
      }
    }
    if (!asks.isEmpty()) {
      allocate(asks);
    }
    return !asks.isEmpty();
  }

  private App.Group groupOf(ResourceRequest task) {
    return app.group(task.getPriority().getPriority());
  }

  private int outstanding(ResourceRequest task) {
    return attempt().getOutstandingAsksCount(SchedulerRequestKey.create(task));
  }

  private ResourceRequest requestAt(String place, ResourceRequest task) {
    return ResourceRequest.newInstance(task.getPriority(), place, task.getCapability(), groupOf(task).wanted());
  }

  /** A local request names every node, so it must name one that joins. */
  void nameHost(String host) {
    for (ResourceRequest task : tasks) {
      if (groupOf(task).local && attempt().getAppPlacementAllocator(SchedulerRequestKey.create(task)) != null) {
        attempt().updateResourceRequests(List.of(requestAt(host, task)));
      }
    }
  }

  /** Says that the AM lacks tasks that the scheduler has neither given nor been asked for. */
  boolean hasYetToAsk() {
    int wanted = app.tasks.stream().mapToInt(App.Group::wanted).sum();
    long uncollected = attempt().getLiveContainers().stream().filter(Client::isUncollected).count();
    return app.state == App.State.RUNNING && wanted > uncollected;
  }

  private static boolean isUncollected(RMContainer container) {
    return container.getState() == RMContainerState.ALLOCATED;
  }

  private Allocation allocate(List<ResourceRequest> asks) {
    return scheduler.allocate(attempt().getApplicationAttemptId(), asks, null, List.of(), null, null, new ContainerUpdates());
  }

  /** Container ids start again with each attempt, and an attempt's end takes all its containers with it. */
  static long number(ContainerId container) {
    return container.getContainerId();
  }

  void release(long number) {
    ContainerId container = ContainerId.newContainerId(attempt().getApplicationAttemptId(), number);
    RMContainer live = scheduler.getRMContainer(container);
    // A container that no AM has collected cannot finish.
    RMContainerEventType end = isUncollected(live) ? RMContainerEventType.KILL : RMContainerEventType.FINISHED;
    scheduler.completedContainer(live, ContainerStatus.newInstance(container, ContainerState.COMPLETE, "", 0), end);
    manager.drain();
  }

  private void endAttempt() {
    attempt().getLiveContainers().stream().map(live -> number(live.getContainerId())).sorted().toList().forEach(this::release);
    manager.send(new AppAttemptRemovedSchedulerEvent(attempt().getApplicationAttemptId(), RMAppAttemptState.FINISHED, false));
  }

  void startOver() {
    endAttempt();
    app.lostAll();
    app.state = App.State.ACCEPTED;
    manager.startNextAttempt(id);
  }

  void finish() {
    endAttempt();
    manager.send(new AppRemovedSchedulerEvent(id, RMAppState.FINISHED));
    known = false;
  }
}
