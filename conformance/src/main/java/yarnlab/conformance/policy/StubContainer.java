package yarnlab.conformance.policy;

import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerImpl;
import org.apache.hadoop.yarn.server.scheduler.SchedulerRequestKey;
import org.objenesis.ObjenesisHelper;

/** A container, live or reserved, that has existed for longer than any delay. */
final class StubContainer extends RMContainerImpl {
  private ContainerId id;
  private State.Group group;
  private SchedulerRequestKey key;
  private StubApp app;
  private StubNode firstNode;
  StubNode node;

  private StubContainer() {
    super(null, null, null, null, null, null);
  }

  static StubContainer of(StubApp app, int number, State.Group group, StubNode node) {
    StubContainer container = ObjenesisHelper.newInstance(StubContainer.class);
    container.id = ContainerId.newContainerId(app.getApplicationAttemptId(), number);
    container.group = group;
    container.key = new SchedulerRequestKey(Priority.newInstance(group.priority()), 0, null);
    container.app = app;
    container.firstNode = node;
    container.node = node;
    return container;
  }

  @Override public ContainerId getContainerId() { return id; }
  @Override public ApplicationAttemptId getApplicationAttemptId() { return id.getApplicationAttemptId(); }
  @Override public Resource getAllocatedResource() { return group.size(); }
  @Override public Resource getReservedResource() { return group.reserved() ? group.size() : null; }
  @Override public SchedulerRequestKey getAllocatedSchedulerKey() { return key; }
  @Override public SchedulerRequestKey getReservedSchedulerKey() { return key; }
  @Override public NodeId getAllocatedNode() { return firstNode.getNodeID(); }
  @Override public NodeId getNodeId() { return firstNode.getNodeID(); }
  @Override public NodeId getReservedNode() { return node.getNodeID(); }
  @Override public String getNodeLabelExpression() { return group.label(); }
  @Override public String getQueueName() { return app.getQueueName(); }
  @Override public boolean isAMContainer() { return group.am(); }
  @Override public long getCreationTime() { return 0; }
}
