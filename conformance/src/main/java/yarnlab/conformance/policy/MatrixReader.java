package yarnlab.conformance.policy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.util.resource.ResourceCalculator;
import org.apache.hadoop.yarn.util.resource.Resources;
import yarnlab.conformance.ResourceTypes;

/** Reads a qdata matrix: eight rows, one to a line. */
final class MatrixReader {
  private static final int ABS = 0, MAX = 1, USED = 2, PENDING = 3, RESERVED = 4, APPS = 5, UNIT = 6, CHILDREN = 7;
  private static final String NODE = "n1";

  private final List<String[]> rows;
  private final ResourceCalculator calculator;
  private final boolean amContainers;
  private final Resource total = State.zero();
  private final State state = new State();

  MatrixReader(String text, boolean amContainers, ResourceCalculator calculator) {
    this.rows = Arrays.stream(text.replaceAll("(//|#).*|[{},\"]", " ").split("\n"))
        .map(String::strip).filter(row -> !row.isEmpty()).map(row -> row.split("\\s+")).toList();
    this.amContainers = amContainers;
    this.calculator = calculator;
  }

  State read() {
    int columns = rows.get(ABS).length;
    for (int column = 0; column < columns; column++) {
      if (count(CHILDREN, column) == 0) {
        Resources.addTo(total, cell(ABS, column));
      }
    }
    state.partitions.put("", new State.Partition(total, true));
    state.nodes.put(NODE, new State.Node("", total));

    Deque<State.Queue> vacancies = new ArrayDeque<>();
    for (int column = 0; column < columns; column++) {
      State.Queue parent = vacancies.poll();
      String path = parent == null ? "root" : parent.path() + ".queue" + letters(column - 1);
      State.Queue queue = new State.Queue(path, parent, Map.of("", share(column)), Map.of());
      state.queues.add(queue);
      for (int i = 0; i < count(CHILDREN, column); i++) {
        vacancies.push(queue);
      }
      if (count(CHILDREN, column) == 0) {
        addApps(path, column);
      }
    }
    return state;
  }

  private State.Share share(int column) {
    Resource pending = cell(PENDING, column);
    Resource reserved = cell(RESERVED, column);
    return new State.Share(cell(ABS, column), cell(MAX, column), cell(USED, column), pending, reserved,
        Resources.componentwiseMax(Resources.subtract(pending, reserved), Resources.none()));
  }

  private void addApps(String queue, int column) {
    int apps = count(APPS, column);
    if (apps == 0) {
      return;
    }
    Resource unit = cell(UNIT, column);
    int reserved = unitsToCover(calculator.divideAndCeil(cell(RESERVED, column), apps), unit);
    int live = unitsToCover(calculator.divideAndCeil(cell(USED, column), apps), unit);
    int ams = amContainers && live > 0 ? 1 : 0;
    List<State.Group> groups = new ArrayList<>();
    groups.add(new State.Group(1, unit, NODE, "", reserved, true, false));
    groups.add(new State.Group(0, unit, NODE, "", ams, false, true));
    groups.add(new State.Group(1, unit, NODE, "", live - ams, false, false));
    Map<String, Resource> pending = Map.of("", calculator.divideAndCeil(cell(PENDING, column), apps));
    for (int i = 0; i < apps; i++) {
      state.apps.add(new State.App("app" + letters(state.apps.size()), queue, "user", 0, 0, groups, pending));
    }
  }

  private int unitsToCover(Resource amount, Resource unit) {
    int units = 0;
    for (Resource sum = State.zero(); Resources.lessThan(calculator, total, sum, amount); Resources.addTo(sum, unit)) {
      units++;
    }
    return units;
  }

  private Resource cell(int row, int column) {
    String[] parts = rows.get(row)[column].split(":");
    String vcores = parts[parts.length > 1 ? 1 : 0];
    return ResourceTypes.withFigures(Resource.newInstance(Long.parseLong(parts[0]), Integer.parseInt(vcores)), parts);
  }

  private int count(int row, int column) {
    return Integer.parseInt(rows.get(row)[column]);
  }

  /** A, B, ... Z, AA, AB, ... */
  private static String letters(int index) {
    return (index < 26 ? "" : letters(index / 26 - 1)) + (char) ('A' + index % 26);
  }
}
