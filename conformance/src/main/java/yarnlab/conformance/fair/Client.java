package yarnlab.conformance.fair;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.exceptions.YarnRuntimeException;
import org.apache.hadoop.yarn.server.resourcemanager.placement.ApplicationPlacementContext;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptState;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerImpl;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ContainerUpdates;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.apache.hadoop.yarn.server.scheduler.SchedulerRequestKey;
import org.apache.hadoop.yarn.util.Records;
import yarnlab.conformance.App;
import yarnlab.conformance.stub.BareManager;
import yarnlab.conformance.stub.Reflect;

/** One app's client and AM: it submits, asks for containers and takes them. */
final class Client {
  final App app;
  /** Null unless the app is active. */
  FSAppAttempt attempt;
  /** Null until the app is accepted. */
  String queue;
  int marked;
  int killed;
  /** The app has yet to tell the scheduler what it wants now. */
  boolean asking;
  /** Hadoop has refused a call of this attempt, which then asks for nothing more. */
  boolean refused;
  /** Hadoop has refused a call after it took earlier ones, or a call for an AM. */
  boolean refusedMidway;
  /** Hadoop's message for a rejected app. */
  String rejection;
  /** The diagnostics that Hadoop has written since this was cleared, without their time. */
  final Set<String> diagnostics = new HashSet<>();

  private final FairScheduler scheduler;
  private final BareManager manager;
  private final ApplicationId id;
  private final ApplicationSubmissionContext submission = Records.newRecord(ApplicationSubmissionContext.class);
  /** The groups whose requests name nodes at the scheduler now. */
  private final Set<App.Group> naming = new HashSet<>();
  private ResourceRequest amRequest;
  private Container master;
  private int attempts;
  private boolean granted;

  Client(App app, FairScheduler scheduler, BareManager manager) {
    this.app = app;
    this.scheduler = scheduler;
    this.manager = manager;
    id = ApplicationId.newInstance(0, app.index + 1);
  }

  /** Goes through the ResourceManager's steps of placement and validation. Returns whether the app is accepted. */
  boolean submit() {
    submission.setApplicationId(id);
    submission.setQueue(Objects.requireNonNullElse(app.queue, "default"));
    submission.setUnmanagedAM(app.am == null);
    AppGroups.current = app.groups;
    FairApi.forgetGroups(scheduler);
    ApplicationPlacementContext placement;
    try {
      placement = manager.context.getQueuePlacementManager().placeApplication(submission, app.user);
      if (placement != null) {
        submission.setQueue(placement.getQueue());
      }
      if (app.am != null) {
        validateAm();
      }
    } catch (YarnException rejected) {
      return false;
    }
    register(ApplicationAttemptId.newInstance(id, 1));
    scheduler.handle(new AppAddedSchedulerEvent(id, submission.getQueue(), app.user, placement));
    return scheduler.getSchedulerApplications().containsKey(id);
  }

  private void validateAm() throws YarnException {
    amRequest = request(ResourceRequest.ANY, app.am, app.am.size, 1);
    FairApi.normalizeAndValidateAm(amRequest, submission.getQueue(), scheduler, manager.context);
  }

  private void register(ApplicationAttemptId attemptId) {
    manager.register(attemptId, submission, amRequest == null ? null : List.of(amRequest), () -> master,
        text -> diagnostics.add(text.substring(text.indexOf("] ") + 2)));
  }

  void startAttempt(long sequence) {
    ApplicationAttemptId attemptId = ApplicationAttemptId.newInstance(id, ++attempts);
    master = null;
    naming.clear();
    refused = false;
    granted = false;
    register(attemptId);
    scheduler.handle(new AppAttemptAddedSchedulerEvent(attemptId, false));
    attempt = scheduler.getSchedulerApp(attemptId);
    FixedOrder.ofAttempt(attempt, sequence);
    queue = attempt.getQueueName();
    app.state = App.State.ACCEPTED;
    asking = true;
  }

  void endAttempt(RMAppAttemptState how) {
    scheduler.handle(new AppAttemptRemovedSchedulerEvent(attempt.getApplicationAttemptId(), how, false));
    app.lostAll();
    attempt = null;
  }

  void finish() {
    endAttempt(RMAppAttemptState.FINISHED);
    scheduler.handle(new AppRemovedSchedulerEvent(id, RMAppState.FINISHED));
  }

  /** Asks for the AM until that runs, and then for the tasks whose number the scheduler has wrong. */
  void ask() {
    asking = false;
    if (needsAm()) {
      allocate(List.of(request(ResourceRequest.ANY, app.am, amRequest.getCapability(), 1)));
      return;
    }
    List<ResourceRequest> asks = new ArrayList<>();
    for (App.Group group : app.tasks) {
      if (!refused && group.wanted() != outstanding(group)) {
        asks.addAll(requests(group, group.wanted()));
      }
    }
    allocate(asks);
  }

  /**
   * Keeps each local request naming every node that there is, for as many containers as it still lacks. Once it is
   * met, the other nodes are withdrawn, as a MapReduce AM withdraws them.
   */
  void nameNodes() {
    for (App.Group group : app.tasks) {
      int count = group.local ? outstanding(group) : 0;
      if (count > 0 || naming.remove(group)) {
        allocate(requests(group, count));
      }
      if (count > 0) {
        naming.add(group);
      }
    }
  }

  private void allocate(List<ResourceRequest> asks) {
    // A call hands over the new containers, with tokens that need a host's address. They are left to collect.
    List<RMContainer> uncollected = Reflect.get(attempt, "newlyAllocatedContainers");
    Reflect.set(attempt, "newlyAllocatedContainers", new ArrayList<>());
    try {
      scheduler.allocate(attempt.getApplicationAttemptId(), asks, null, List.of(), null, null, new ContainerUpdates());
      granted |= !needsAm() && !asks.isEmpty();
    } catch (YarnRuntimeException refusal) {
      // Releases spell the rest of this name differently.
      if (!refusal.getClass().getSimpleName().startsWith("SchedulerInvalid")) {
        throw refusal;
      }
      refused = true;
      refusedMidway |= granted || needsAm();
    } finally {
      Reflect.set(attempt, "newlyAllocatedContainers", uncollected);
    }
  }

  /** How many containers of a group the scheduler has been asked for and has not allocated. */
  int outstanding(App.Group group) {
    SchedulerRequestKey key = SchedulerRequestKey.create(request(ResourceRequest.ANY, group, group.size, 1));
    return attempt.getPendingAsk(key, ResourceRequest.ANY).getCount();
  }

  /** Says that the AM lacks containers that it has yet to ask for. */
  boolean hasUnasked() {
    int uncollected = Reflect.<List<?>>get(attempt, "newlyAllocatedContainers").size();
    return app.tasks.stream().mapToInt(group -> group.wanted() - outstanding(group)).sum() > uncollected;
  }

  boolean needsAm() {
    return app.am != null && master == null;
  }

  private List<ResourceRequest> requests(App.Group group, int count) {
    List<String> places = new ArrayList<>();
    if (group.local) {
      FairApi.nodes(scheduler).forEach(node -> places.add(node.getNodeName()));
      places.add(BareManager.RACK);
    }
    places.add(ResourceRequest.ANY);
    return places.stream().map(place -> request(place, group, group.size, count)).toList();
  }

  private static ResourceRequest request(String place, App.Group group, Resource size, int count) {
    return ResourceRequest.newInstance(Priority.newInstance(group.rank), place, Resource.newInstance(size), count);
  }

  /** Takes the containers that were allocated, without the cost of their tokens. */
  void collect(long nowMs) {
    List<RMContainer> allocated = Reflect.get(attempt, "newlyAllocatedContainers");
    for (RMContainer container : allocated) {
      container.handle(new RMContainerEvent(container.getContainerId(), RMContainerEventType.ACQUIRED));
      App.Group group = app.group(container.getAllocatedPriority().getPriority());
      app.started(key(container.getContainerId()), group, nowMs);
      if (group == app.am) {
        ((RMContainerImpl) container).setAMContainer(true);
        master = container.getContainer();
        app.state = App.State.RUNNING;
        asking = true;
      }
    }
    allocated.clear();
  }

  /** Notes a container that the app lost, and so wants again. */
  void lose(RMContainer container) {
    app.lost(key(container.getContainerId()));
    asking = true;
  }

  RMContainer container(long key) {
    return attempt.getRMContainer(ContainerId.newContainerId(attempt.getApplicationAttemptId(), (int) key));
  }

  private static long key(ContainerId id) {
    return (long) id.getApplicationAttemptId().getAttemptId() << Integer.SIZE | id.getContainerId();
  }
}
