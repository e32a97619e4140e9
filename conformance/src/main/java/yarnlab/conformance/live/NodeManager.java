package yarnlab.conformance.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceUtilization;
import org.apache.hadoop.yarn.server.api.protocolrecords.NodeHeartbeatRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.NodeHeartbeatResponse;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerResponse;
import org.apache.hadoop.yarn.server.api.protocolrecords.ReplaceLabelsOnNodeRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.UnRegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.records.MasterKey;
import org.apache.hadoop.yarn.server.api.records.NodeAction;
import org.apache.hadoop.yarn.server.api.records.NodeHealthStatus;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.util.YarnVersionInfo;

/** A node that runs nothing: a container is an entry with the time at which it ends. */
final class NodeManager {
  private static final int HTTP_PORT = 8042;

  private record Container(Resource size, long endMs, int exitStatus) {}

  private final Run run;
  private final Plan.Node spec;
  private final NodeId id;
  private final long phaseMs;
  private final Map<ContainerId, Container> containers = new ConcurrentHashMap<>();
  private MasterKey containerKey;
  private MasterKey nodeKey;
  private int responseId;
  private volatile boolean left;

  NodeManager(Run run, Plan.Node spec, int port, long phaseMs) {
    this.run = run;
    this.spec = spec;
    this.phaseMs = phaseMs;
    id = NodeId.newInstance(spec.host(), port);
  }

  void join() throws Exception {
    if (spec.label() != null) {
      run.admin.replaceLabelsOnNode(ReplaceLabelsOnNodeRequest.newInstance(Map.of(id, Set.of(spec.label()))));
    }
    Resource size = spec.size();
    RegisterNodeManagerResponse reply = run.tracker.registerNodeManager(
        RegisterNodeManagerRequest.newInstance(id, HTTP_PORT, size, YarnVersionInfo.getVersion(), List.of(), List.of()));
    requireNormal(reply.getNodeAction(), reply.getDiagnosticsMessage());
    containerKey = reply.getContainerTokenMasterKey();
    nodeKey = reply.getNMTokenMasterKey();
    run.nodes.put(spec.host(), this);
    run.spawn(this::keepBeating);
  }

  synchronized void leave() throws Exception {
    left = true;
    run.nodes.remove(spec.host());
    run.tracker.unRegisterNodeManager(UnRegisterNodeManagerRequest.newInstance(id));
  }

  void start(ContainerId container, Resource size, long endMs) {
    containers.put(container, new Container(size, endMs, ContainerExitStatus.SUCCESS));
  }

  /** Ends a container now, if it runs here. */
  void end(ContainerId container, int exitStatus) {
    containers.computeIfPresent(container, (key, running) -> new Container(running.size(), Long.MIN_VALUE, exitStatus));
  }

  private void keepBeating() throws Exception {
    while (!run.over && !left) {
      long dueMs = run.clock.next(phaseMs, run.plan.heartbeatMs());
      run.clock.sleepUntil(dueMs);
      heartbeat();
      run.clock.done(dueMs);
    }
  }

  private synchronized void heartbeat() throws Exception {
    if (left) {
      return;
    }
    ResourceUtilization idle = ResourceUtilization.newInstance(0, 0, 0);
    NodeHealthStatus health = NodeHealthStatus.newInstance(true, "", System.currentTimeMillis());
    NodeStatus status = NodeStatus.newInstance(id, responseId, takeStatuses(), List.of(), health, idle, idle, List.of());
    NodeHeartbeatResponse reply = run.tracker.nodeHeartbeat(NodeHeartbeatRequest.newInstance(status, containerKey, nodeKey, null));
    requireNormal(reply.getNodeAction(), reply.getDiagnosticsMessage());
    responseId = reply.getResponseId();
    containerKey = Objects.requireNonNullElse(reply.getContainerTokenMasterKey(), containerKey);
    nodeKey = Objects.requireNonNullElse(reply.getNMTokenMasterKey(), nodeKey);
    reply.getContainersToCleanup().forEach(container -> end(container, ContainerExitStatus.KILLED_BY_RESOURCEMANAGER));
  }

  /** Describes every container, and forgets those that have ended. */
  private List<ContainerStatus> takeStatuses() {
    List<ContainerStatus> statuses = new ArrayList<>();
    containers.forEach((key, container) -> {
      boolean ended = container.endMs() <= run.clock.now();
      ContainerStatus status = ended
          ? ContainerStatus.newInstance(key, ContainerState.COMPLETE, "", container.exitStatus())
          : ContainerStatus.newInstance(key, ContainerState.RUNNING, "", ContainerExitStatus.INVALID);
      status.setCapability(container.size());
      statuses.add(status);
      if (ended) {
        containers.remove(key);
      }
    });
    return statuses;
  }

  private static void requireNormal(NodeAction action, String diagnostics) {
    if (action != NodeAction.NORMAL) {
      throw new IllegalStateException(action + ": " + diagnostics);
    }
  }
}
