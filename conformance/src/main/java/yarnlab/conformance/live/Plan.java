package yarnlab.conformance.live;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.Resource;

/** What the stand-ins do to one ResourceManager. Counts are expanded, and a time that is left out is NEVER. */
record Plan(Manager manager, long heartbeatMs, long allocateMs, long endMs, List<Label> labels, List<Node> nodes, List<App> apps,
    List<Event> events) {
  static final long NEVER = -1;

  /** A running ResourceManager. Its preemption monitor runs every monitorMs from monitorEpochMs on. */
  record Manager(Map<String, String> addresses, String confDir, long monitorEpochMs, long monitorMs) {}

  record Label(String name, boolean exclusive) {}

  record Node(String host, long memory, int vcores, Map<String, Long> resources, String label, long joinMs, long leaveMs) {
    Resource size() {
      return Resource.newInstance(memory, vcores, resources);
    }
  }

  /** The AM is null if it is unmanaged, and so are a queue and a priority that are left out. */
  record App(String name, String queue, String user, Integer priority, long submitMs, long finishMs, List<Integer> waitsFor, Request am,
      long startupMs, List<Request> tasks) {}

  record Request(int count, long memory, int vcores, Map<String, Long> resources, String label, long durationMs, boolean local) {
    Resource size() {
      return Resource.newInstance(memory, vcores, resources);
    }
  }

  /** Configuration files by name, which are written and then refreshed. */
  record Event(long atMs, Map<String, String> files) {}
}
