package yarnlab.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceInformation;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/** The resources besides memory and vcores. Hadoop holds them in constants, so {@link Main} loads it once for each set. */
public final class ResourceTypes {
  private static final String KEY = "yarn.resource-types";
  private static final int FIRST_FURTHER = 2;

  private static Map<String, String> declared = Map.of();

  private ResourceTypes() {}

  /** The properties that say which resources a scenario has, and in what units. */
  static Map<String, String> of(Scenario scenario) {
    Map<String, String> types = new TreeMap<>(scenario.conf());
    types.keySet().removeIf(key -> !key.equals(KEY) && !(key.startsWith(KEY) && key.endsWith(".units")));
    return types;
  }

  static void declare(Scenario scenario) {
    declared = of(scenario);
    reset();
  }

  /** Forgets the bounds that a scenario gave the resources. */
  public static void reset() {
    Configuration conf = new Configuration(false);
    declared.forEach(conf::set);
    ResourceUtils.resetResourceTypes(conf);
  }

  /** Adds the resources of a node or a request, such as {"yarn.io/gpu": 1}. */
  static Resource withNamed(Resource size, JsonNode resources) {
    resources.fields().forEachRemaining(field -> size.setResourceValue(field.getKey(), Long.parseLong(field.getValue().asText())));
    return size;
  }

  /** Adds the figures that follow memory and vcores in a matrix or a mock. */
  public static Resource withFigures(Resource size, String[] figures) {
    for (int i = FIRST_FURTHER; i < figures.length; i++) {
      size.setResourceValue(i, Long.parseLong(figures[i]));
    }
    return size;
  }

  /** Adds the minimum allocation of each further resource. */
  public static Resource withMinimums(Resource size, Configuration conf) {
    for (int i = FIRST_FURTHER; i < size.getResources().length; i++) {
      size.setResourceValue(i, conf.getLong(KEY + "." + size.getResources()[i].getName() + ".minimum-allocation", 0));
    }
    return size;
  }

  /** Writes the further resources as the report does, which leaves out those at 0. */
  static void put(ObjectNode amount, Resource resource) {
    ResourceInformation[] all = resource.getResources();
    if (all.length == FIRST_FURTHER) {
      return;
    }
    ObjectNode resources = amount.objectNode();
    boolean hasAny = false;
    for (int i = FIRST_FURTHER; i < all.length; i++) {
      long value = all[i].getValue();
      resources.put(all[i].getName(), value == 0 ? null : Long.valueOf(value));
      hasAny |= value != 0;
    }
    amount.set("resources", hasAny ? resources : null);
  }
}
