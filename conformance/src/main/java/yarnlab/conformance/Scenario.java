package yarnlab.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.Resource;

/** A yarnlab scenario in JSON, with sizes in plain MB and times such as 30s. */
public record Scenario(JsonNode json) {
  /** A time or duration that is left out. */
  public static final long NEVER = -1;

  private static final Pattern TIME = Pattern.compile("([\\d.]+)(ms|s|m|h)");
  private static final Map<String, Integer> UNIT_MS = Map.of("ms", 1, "s", 1_000, "m", 60_000, "h", 3_600_000);
  private static final String PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption.";
  private static final Map<String, String> TEST_DEFAULTS = Map.of(
      PREEMPTION + "total_preemption_per_round", "1",
      PREEMPTION + "natural_termination_factor", "1",
      PREEMPTION + "max_wait_before_kill", "10000",
      "yarn.scheduler.capacity.maximum-am-resource-percent", "0",
      "yarn.scheduler.minimum-allocation-mb", "1");

  /** The properties that the scenario's defaults put beneath everything that it writes. */
  public Map<String, String> defaults() {
    return json.path("defaults").asText().equals("tests") ? TEST_DEFAULTS : Map.of();
  }

  /** The scenario's conf, which overrides its queue file. */
  public Map<String, String> conf() {
    return strings(json.path("conf"));
  }

  /** The time of the last step. A judge cannot tell when a run has settled, so without until that is 0. */
  public long untilMs() {
    return Math.max(millis(json.path("until")), 0);
  }

  /** Names a patch or setting of the scenario that no release has or no client can bring about, or returns null. */
  String proposal() {
    if (json.path("apps").findValues("running").stream().anyMatch(JsonNode::asBoolean)) {
      return "containers that already run";
    }
    for (Map.Entry<String, String> property : conf().entrySet()) {
      String key = property.getKey();
      if (key.startsWith("yarnlab.") || key.endsWith(".preempt_evenly") && Boolean.parseBoolean(property.getValue())) {
        return key;
      }
    }
    return json.path("allocations").asText().matches("(?is).*>\\s*priority\\s*<.*") ? "the priority policy" : null;
  }

  static Map<String, String> strings(JsonNode object) {
    Map<String, String> strings = new LinkedHashMap<>();
    object.fields().forEachRemaining(field -> strings.put(field.getKey(), field.getValue().asText()));
    return strings;
  }

  static long millis(JsonNode time) {
    if (time.isMissingNode()) {
      return NEVER;
    }
    if (!time.asText().matches("0|(" + TIME + ")+")) {
      throw new IllegalArgumentException("the judge reads only times such as 1m30s, not " + time);
    }
    double total = 0;
    for (Matcher part = TIME.matcher(time.asText()); part.find(); ) {
      total += Double.parseDouble(part.group(1)) * UNIT_MS.get(part.group(2));
    }
    return Math.round(total);
  }

  static Resource size(JsonNode entry, int defaultVcores) {
    if (!entry.path("memory").isNumber()) {
      throw new IllegalArgumentException("the judge reads only sizes in plain MB, not " + entry);
    }
    Resource size = Resource.newInstance(entry.path("memory").asLong(), entry.path("vcores").asInt(defaultVcores));
    return ResourceTypes.withNamed(size, entry.path("resources"));
  }
}
