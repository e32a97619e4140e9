package yarnlab.conformance.fair;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.security.Groups;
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
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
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

  private final FairScheduler scheduler;
  private final BareManager manager;
  private final ApplicationId id;
  private final ApplicationSubmissionContext submission = Records.newRecord(ApplicationSubmissionContext.class);
  private ResourceRequest amRequest;
  private Container master;
  private int attempts;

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
    Groups.getUserToGroupsMappingService().refresh();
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
    Resource largest = scheduler.getMaximumResourceCapability(submission.getQueue());
    amRequest = request(app.am, app.am.size);
    SchedulerUtils.normalizeAndValidateRequest(amRequest, largest, submission.getQueue(), manager.context, null, false);
    amRequest.setCapability(scheduler.getNormalizedResource(amRequest.getCapability(), largest));
  }

  private void register(ApplicationAttemptId attemptId) {
    manager.register(attemptId, submission, amRequest == null ? null : List.of(amRequest), () -> master);
  }

  void startAttempt(long sequence) {
    ApplicationAttemptId attemptId = ApplicationAttemptId.newInstance(id, ++attempts);
    master = null;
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

  /** Asks for the AM until that runs, and then for the tasks that are wanted. */
  void ask() {
    asking = false;
    List<ResourceRequest> asks = new ArrayList<>();
    if (needsAm()) {
      asks.add(request(app.am, amRequest.getCapability()));
    } else {
      app.tasks.stream().filter(group -> group.wanted() > 0).forEach(group -> asks.add(request(group, group.size)));
    }
    try {
      scheduler.allocate(attempt.getApplicationAttemptId(), asks, null, List.of(), null, null, new ContainerUpdates());
    } catch (YarnRuntimeException refusal) {
      // Releases spell the rest of this name differently.
      if (!refusal.getClass().getSimpleName().startsWith("SchedulerInvalid")) {
        throw refusal;
      }
      // A real AM gets this error if its queue has none of a resource. In yarnlab it goes on asking.
      Resource largest = scheduler.getMaximumResourceCapability(queue);
      asks.forEach(ask -> ask.setCapability(scheduler.getNormalizedResource(ask.getCapability(), largest)));
      attempt.updateResourceRequests(asks);
    }
  }

  boolean needsAm() {
    return app.am != null && master == null;
  }

  private static ResourceRequest request(App.Group group, Resource size) {
    return ResourceRequest.newInstance(Priority.newInstance(group.rank), ResourceRequest.ANY, Resource.newInstance(size),
        group.wanted());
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
