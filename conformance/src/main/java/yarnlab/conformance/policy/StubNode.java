package yarnlab.conformance.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerNode;
import org.apache.hadoop.yarn.util.resource.Resources;
import org.objenesis.ObjenesisHelper;

/** A node with its live containers and at most one reservation. */
final class StubNode extends FiCaSchedulerNode {
  private NodeId id;
  private State.Node stated;
  private Resource allocated;
  private List<RMContainer> live;
  RMContainer reservation;

  private StubNode() {
    super(null, false);
  }

  static StubNode of(String host, State.Node stated) {
    StubNode node = ObjenesisHelper.newInstance(StubNode.class);
    node.id = NodeId.newInstance(host, 1);
    node.stated = stated;
    node.allocated = State.zero();
    node.live = new ArrayList<>();
    return node;
  }

  void run(RMContainer container) {
    live.add(container);
    Resources.addTo(allocated, container.getAllocatedResource());
  }

  @Override public NodeId getNodeID() { return id; }
  @Override public String getPartition() { return stated.partition(); }
  @Override public Resource getTotalResource() { return stated.total(); }
  @Override public Resource getAllocatedResource() { return allocated; }
  @Override public Resource getUnallocatedResource() { return Resources.subtract(stated.total(), allocated); }
  @Override public Resource getTotalKillableResources() { return Resources.none(); }
  @Override public Map<ContainerId, RMContainer> getKillableContainers() { return Map.of(); }
  @Override public List<RMContainer> getCopiedListOfRunningContainers() { return new ArrayList<>(live); }
  @Override public RMContainer getReservedContainer() { return reservation; }
}
