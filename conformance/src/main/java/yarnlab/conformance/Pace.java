package yarnlab.conformance;

import java.util.Map;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The intervals between a node's heartbeats and between an AM's calls of allocate, at the heartbeat pace. */
public record Pace(long nodeMs, long allocateMs) {
  private static final String ALLOCATE_INTERVAL = "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms";

  /** Returns null for a scenario at the instant pace. */
  public static Pace of(Scenario scenario) {
    if (!scenario.json().path("pace").asText().equals("heartbeat")) {
      return null;
    }
    Map<String, String> conf = scenario.conf();
    return new Pace(
        Long.parseLong(conf.getOrDefault(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, "1000")),
        Long.parseLong(conf.getOrDefault(ALLOCATE_INTERVAL, "1000")));
  }

  /** The time of the first heartbeat that is not before ms. */
  long heartbeatFrom(long ms) {
    return (ms + nodeMs - 1) / nodeMs * nodeMs;
  }
}
