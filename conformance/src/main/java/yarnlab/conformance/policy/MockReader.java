package yarnlab.conformance.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.ResourceTypes;

/** Reads the four strings of a mock, whose entries end with semicolons. */
final class MockReader {
  private static final Pattern LABEL = Pattern.compile("(.*)=(.*),(.*)");
  private static final Pattern NODE = Pattern.compile("([^=]*)=(\\S*)(?:\\s+res=(.*))?");
  private static final Pattern QUEUE = Pattern.compile("(-*)([^(]*)\\((.*)\\)(?:\\{(.*)})?");
  private static final Pattern SHARE = Pattern.compile("([^,=]*)=\\[([^]]*)]");
  private static final Pattern OPTION = Pattern.compile("(\\w+)=([^,]*)");
  private static final Pattern APP = Pattern.compile("(?s)([^\\s(]+)\\s*(.*?)\\s*(\\d+)?");
  private static final Pattern GROUP = Pattern.compile("\\(([^)]*)\\)");

  private final State state = new State();
  private final Map<String, String> pathByName = new HashMap<>();
  private final List<State.Queue> lastAtDepth = new ArrayList<>();

  State read(String labels, String nodes, String queues, String apps) {
    state.partitions.put("", new State.Partition(State.zero(), true));
    for (String entry : entries(labels)) {
      Matcher label = match(LABEL, entry);
      state.partitions.put(label.group(1), new State.Partition(amount(label.group(2)), Boolean.parseBoolean(label.group(3))));
    }
    for (String entry : entries(nodes)) {
      Matcher node = match(NODE, entry);
      state.nodes.put(node.group(1), new State.Node(node.group(2), amount(node.group(3) == null ? "0" : node.group(3))));
    }
    entries(queues).forEach(this::addQueue);
    entries(apps).forEach(this::addApp);
    return state;
  }

  private void addQueue(String entry) {
    Matcher parts = match(QUEUE, entry);
    int depth = parts.group(1).length();
    State.Queue parent = depth == 0 ? null : lastAtDepth.get(depth - 1);
    String path = parent == null ? "root" : parent.path() + "." + parts.group(2);
    State.Queue queue = new State.Queue(path, parent, new HashMap<>(), new HashMap<>());
    SHARE.matcher(parts.group(3)).results().forEach(found -> queue.shares().put(found.group(1), share(found.group(2))));
    if (parts.group(4) != null) {
      OPTION.matcher(parts.group(4)).results().forEach(found -> queue.options().put(found.group(1), found.group(2)));
    }
    lastAtDepth.subList(depth, lastAtDepth.size()).clear();
    lastAtDepth.add(queue);
    pathByName.put(parts.group(2), path);
    state.queues.add(queue);
  }

  private static State.Share share(String figures) {
    List<Resource> cells = Arrays.stream(figures.strip().split("\\s+")).map(MockReader::amount).toList();
    Resource reserved = cells.size() > 4 ? cells.get(4) : State.zero();
    return new State.Share(cells.get(0), cells.get(1), cells.get(2), cells.get(3), reserved,
        Resources.subtract(cells.get(3), reserved));
  }

  private void addApp(String entry) {
    Matcher parts = match(APP, entry);
    if (parts.group(3) != null && state.usersPerQueue == 0) {
      state.usersPerQueue = 100 / Integer.parseInt(parts.group(3));
    }
    List<State.Group> groups = new ArrayList<>();
    Map<String, Resource> pending = new HashMap<>();
    String user = null;
    int priority = 0;
    boolean hasAm = false;
    for (MatchResult found : GROUP.matcher(parts.group(2)).results().toList()) {
      String[] fields = found.group(1).split(",");
      priority = Integer.parseInt(fields[0]);
      user = fields.length > 7 ? fields[7] : "user";
      int count = Integer.parseInt(fields[4]);
      int ams = hasAm || count == 0 ? 0 : 1;
      hasAm |= count > 0;
      boolean reserved = Boolean.parseBoolean(fields[5]);
      groups.add(new State.Group(priority, amount(fields[1]), fields[2], fields[3], ams, reserved, true));
      groups.add(new State.Group(priority, amount(fields[1]), fields[2], fields[3], count - ams, reserved, false));
      pending.merge(fields[3], amount(fields.length > 6 ? fields[6] : "0"), Resources::add);
    }
    String queue = pathByName.getOrDefault(parts.group(1), parts.group(1));
    state.apps.add(new State.App("app" + (state.apps.size() + 1), queue, user, priority, 1, groups, pending));
  }

  private static Resource amount(String text) {
    String[] parts = text.strip().split(":");
    long memory = Long.parseLong(parts[0]);
    return parts.length == 1 ? Resources.createResource(memory)
        : ResourceTypes.withFigures(Resource.newInstance(memory, Integer.parseInt(parts[1])), parts);
  }

  private static List<String> entries(String text) {
    return Arrays.stream(text.replaceAll("(//|#).*", "").split(";")).map(String::strip).filter(entry -> !entry.isEmpty()).toList();
  }

  private static Matcher match(Pattern pattern, String entry) {
    Matcher matcher = pattern.matcher(entry);
    if (!matcher.matches()) {
      throw new IllegalArgumentException("cannot read the mock entry " + entry);
    }
    return matcher;
  }
}
