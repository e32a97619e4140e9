package yarnlab.conformance.live;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationClientProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.GetApplicationReportRequest;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.KillApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.SubmitApplicationRequest;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.api.records.Token;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.util.ConverterUtils;
import org.apache.hadoop.yarn.util.Records;

/** Submits one app, watches its reports, and holds what outlives an attempt. */
final class Client {
  private static final long TOKEN_POLL_MS = 20;

  /** The states of the engine's report. */
  enum State { ACCEPTED, RUNNING, FINISHED, REJECTED }

  /** The app's figures from a time on. */
  record Change(long ms, State state, int containers, int killed) {}

  final Plan.App spec;
  final List<Change> changes = new CopyOnWriteArrayList<>();
  /** The tasks of each group that have run to their end. */
  final int[] done;
  final AtomicInteger killed = new AtomicInteger();

  private final Run run;
  private final ApplicationClientProtocol manager;
  private final ApplicationId id;
  private volatile State state;

  Client(Run run, Plan.App spec) throws Exception {
    this.run = run;
    this.spec = spec;
    done = new int[spec.tasks().size()];
    manager = run.connect(UserGroupInformation.createRemoteUser(spec.user()), ApplicationClientProtocol.class);
    id = manager.getNewApplication(GetNewApplicationRequest.newInstance()).getApplicationId();
    run.clientsById.put(id, this);
  }

  void submit() throws IOException {
    try {
      manager.submitApplication(SubmitApplicationRequest.newInstance(submission()));
    } catch (YarnException refusal) {
      record(State.REJECTED, 0);
      return;
    }
    if (spec.am() == null) {
      run.spawn(this::runUnmanaged);
    }
  }

  private ApplicationSubmissionContext submission() {
    ApplicationSubmissionContext context = Records.newRecord(ApplicationSubmissionContext.class);
    context.setApplicationId(id);
    context.setApplicationName(spec.name());
    context.setQueue(spec.queue());
    context.setAMContainerSpec(ContainerLaunchContext.newInstance(Map.of(), new HashMap<>(), List.of("true"), Map.of(), null, Map.of()));
    if (spec.priority() != null) {
      context.setPriority(Priority.newInstance(spec.priority()));
    }
    if (spec.am() == null) {
      context.setUnmanagedAM(true);
    } else {
      context.setAMContainerResourceRequests(
          List.of(ResourceRequest.newInstance(Priority.newInstance(0), ResourceRequest.ANY, spec.am().size(), 1, true, spec.am().label())));
    }
    return context;
  }

  /** An unmanaged AM takes its token from the app's report. Its startup counts from the submission. */
  private void runUnmanaged() throws Exception {
    while (!run.over && !ended()) {
      Token token = manager.getApplicationReport(GetApplicationReportRequest.newInstance(id)).getApplicationReport().getAMRMToken();
      if (token != null) {
        Credentials credentials = new Credentials();
        credentials.addToken(new Text("rm"), ConverterUtils.convertFromYarn(token, (Text) null));
        new Master(run, this, () -> {}).run(credentials, spec.submitMs() + spec.startupMs());
        return;
      }
      Thread.sleep(TOKEN_POLL_MS);
    }
  }

  void kill() throws IOException, YarnException {
    manager.forceKillApplication(KillApplicationRequest.newInstance(id));
  }

  boolean ended() {
    return state == State.FINISHED || state == State.REJECTED;
  }

  /** Says whether the app ends now. Without a finish time, one that has neither tasks nor apps to wait for never does. */
  boolean finishDue() {
    if (!spec.waitsFor().stream().allMatch(index -> run.clients.get(index).ended())) {
      return false;
    }
    if (spec.finishMs() != Plan.NEVER) {
      return spec.finishMs() <= run.clock.now();
    }
    for (int group = 0; group < done.length; group++) {
      if (done[group] < spec.tasks().get(group).count()) {
        return false;
      }
    }
    return done.length + spec.waitsFor().size() > 0;
  }

  void observe(ApplicationReport report) throws IOException, YarnException {
    State reported = switch (report.getYarnApplicationState()) {
      case NEW, NEW_SAVING, SUBMITTED, ACCEPTED -> State.ACCEPTED;
      case RUNNING -> State.RUNNING;
      case FINISHED -> report.getFinalApplicationStatus() == FinalApplicationStatus.FAILED ? State.REJECTED : State.FINISHED;
      case KILLED -> State.FINISHED;
      case FAILED -> State.REJECTED;
    };
    // An app without an attempt reports -1.
    record(reported, Math.max(0, report.getApplicationResourceUsageReport().getNumUsedContainers()));
    boolean hasNoMasterToEndIt = reported == State.ACCEPTED && spec.finishMs() != Plan.NEVER;
    if (hasNoMasterToEndIt && finishDue()) {
      kill();
    }
  }

  private synchronized void record(State reported, int containers) {
    state = reported;
    Change change = new Change(run.clock.now(), reported, containers, killed.get());
    Change last = changes.isEmpty() ? null : changes.get(changes.size() - 1);
    if (last == null || last.state() != reported || last.containers() != containers || last.killed() != change.killed()) {
      changes.add(change);
    }
  }

  /** An AM does not hear of its own end, so the count of kills is then read from the REST API. */
  void readKills() throws IOException {
    URI uri = URI.create("http://" + run.conf.get(YarnConfiguration.RM_WEBAPP_ADDRESS) + "/ws/v1/cluster/apps/" + id);
    URLConnection web = uri.toURL().openConnection(Proxy.NO_PROXY);
    web.setRequestProperty("Accept", "application/json");
    try (InputStream reply = web.getInputStream()) {
      JsonNode app = Driver.JSON.readTree(reply).get("app");
      killed.set(app.get("numAMContainerPreempted").asInt() + app.get("numNonAMContainerPreempted").asInt());
    }
  }
}
