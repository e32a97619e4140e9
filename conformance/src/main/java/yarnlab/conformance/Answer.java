package yarnlab.conformance;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.management.ManagementFactory;
import org.apache.hadoop.yarn.api.records.Resource;

/**
 * What Hadoop decided, in the shape of yarnlab's report. Every field written here is compared, and a null one must be
 * absent from the report.
 */
public final class Answer {
  /** Work that may be timed. */
  public interface Work {
    void run() throws Exception;
  }

  final ObjectNode json = JsonNodeFactory.instance.objectNode();
  private final ArrayNode steps = json.putArray("steps");
  private long timedNs;

  /** Adds a step, to be filled with cluster, queues and apps. */
  public ObjectNode step(long timeMs) {
    return steps.addObject().put("timeMs", timeMs);
  }

  /** Says that Hadoop's answer hangs on hash order or threads. The judge leaves out whatever does. */
  public void undetermined(String why) {
    json.put("undetermined", why);
  }

  /** Says that another run of Hadoop gave other "figures" for the queues, or even chose other "containers". */
  public void varies(String what) {
    json.put("varies", what);
  }

  /**
   * Runs Hadoop's own work and adds its time to what a benchmark compares. That is this thread's processor time, so
   * neither the garbage collector's pauses nor a busy machine count against Hadoop.
   */
  public void timed(Work work) throws Exception {
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    work.run();
    timedNs += ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
    json.put("timedNs", timedNs);
  }

  /** Writes a resource as the report does. */
  public static void put(ObjectNode parent, String field, Resource resource) {
    ObjectNode amount = parent.putObject(field).put("memory", resource.getMemorySize()).put("vcores", resource.getVirtualCores());
    ResourceTypes.put(amount, resource);
  }
}
