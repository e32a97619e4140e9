package yarnlab.conformance.capacity;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;

/** Hadoop's label manager without its store. The cluster has every label that a node or a queue ever names. */
final class Labels extends RMNodeLabelsManager {
  private static final Pattern IN_KEY = Pattern.compile("\\.accessible-node-labels\\.([^.]+)\\.");

  /** In the order of their first nodes. */
  private final Set<String> names = new LinkedHashSet<>();
  final Set<String> manned = new HashSet<>();
  final Set<String> shared = new HashSet<>();

  @Override
  protected void initNodeLabelStore(Configuration conf) {}

  void declareFromNodes(JsonNode scenario) throws IOException {
    List<JsonNode> nodes = new ArrayList<>();
    scenario.path("nodes").forEach(nodes::add);
    scenario.path("events").forEach(event -> event.path("addNodes").forEach(nodes::add));
    for (JsonNode node : nodes) {
      String label = node.path("label").asText("");
      manned.add(label);
      if (!label.isEmpty() && !node.path("exclusive").asBoolean(true)) {
        shared.add(label);
      }
    }
    for (JsonNode node : nodes) {
      declare(node.path("label").asText(""));
    }
  }

  void declareFrom(Configuration conf) throws IOException {
    for (Map.Entry<String, String> property : conf) {
      String key = property.getKey();
      Matcher inKey = IN_KEY.matcher(key);
      if (inKey.find()) {
        declare(inKey.group(1));
      } else if (key.endsWith(".accessible-node-labels") || key.endsWith("default-node-label-expression")) {
        for (String label : conf.getTrimmedStrings(key)) {
          declare(label);
        }
      }
    }
  }

  private void declare(String label) throws IOException {
    if (!label.isEmpty() && !label.equals(ANY) && names.add(label)) {
      addToCluserNodeLabels(List.of(NodeLabel.newInstance(label, !shared.contains(label))));
    }
  }
}
