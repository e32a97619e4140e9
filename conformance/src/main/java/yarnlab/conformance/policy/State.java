package yarnlab.conformance.policy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.Resource;

/** The figures that a matrix or a mock states, before they are dressed as Hadoop's objects. */
final class State {
  final Map<String, Partition> partitions = new LinkedHashMap<>();
  final Map<String, Node> nodes = new LinkedHashMap<>();
  final List<Queue> queues = new ArrayList<>();
  final List<App> apps = new ArrayList<>();
  /** How many users share a leaf's guarantee; 0 means as many as have apps there. */
  int usersPerQueue;

  record Partition(Resource total, boolean exclusive) {}

  record Node(String partition, Resource total) {}

  record Share(Resource guaranteed, Resource max, Resource used, Resource pending, Resource reserved,
      Resource pendingLessReserved) {
    static Share empty() {
      return new Share(zero(), zero(), zero(), zero(), zero(), zero());
    }
  }

  /** The parent is null for the root; options are what a mock has in braces. */
  record Queue(String path, Queue parent, Map<String, Share> shares, Map<String, String> options) {}

  record Group(int priority, Resource size, String node, String label, int count, boolean reserved, boolean am) {}

  record App(String name, String queue, String user, int priority, int firstId, List<Group> groups,
      Map<String, Resource> pending) {}

  static Resource zero() {
    return Resource.newInstance(0, 0);
  }
}
