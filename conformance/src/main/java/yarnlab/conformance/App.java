package yarnlab.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.hadoop.yarn.api.records.Resource;

/** An app of the scenario as its client and AM know it: what it asks for, and which containers it was given. */
public final class App {
  /** The states of the report. */
  public enum State { ACCEPTED, RUNNING, FINISHED, REJECTED }

  /** A request for like containers. Its rank is its priority number: 0 for the AM, from 1 for the tasks. */
  public static final class Group {
    public final int rank;
    public final Resource size;
    /** Null where the scenario gives none. */
    public final String label;
    /** Says that the request names every node and its rack. */
    public final boolean local;
    final int count;
    final long durationMs;
    int live;
    int done;

    Group(int rank, JsonNode entry) {
      this.rank = rank;
      size = Scenario.size(entry, 1);
      label = entry.path("label").textValue();
      local = entry.path("local").asBoolean(false);
      count = rank == 0 ? 1 : entry.path("count").asInt(1);
      durationMs = Scenario.millis(entry.path("duration"));
    }

    /** How many more containers the group needs. */
    public int wanted() {
      return count - live - done;
    }
  }

  private static final long DEFAULT_STARTUP_MS = 500;

  record Container(Group group, long endMs) {}

  /** The place in the file, from 0. */
  public final int index;
  public final String name;
  /** Null where the scenario leaves it to the placement rules. */
  public final String queue;
  public final String user;
  public final List<String> groups = new ArrayList<>();
  /** Null where the scenario gives none. */
  public final Integer priority;
  /** Null for an unmanaged AM. */
  public final Group am;
  public final List<Group> tasks = new ArrayList<>();
  /** Null until submitted. The judge moves it among ACCEPTED, RUNNING and REJECTED. */
  public State state;

  final long submitMs;
  final long finishMs;
  final List<App> waitsFor = new ArrayList<>();
  final NavigableMap<Long, Container> containers = new TreeMap<>();
  long nextEndMs = Long.MAX_VALUE;
  /** The time of the AM's next call of allocate, or of the one under way. */
  long callMs = Long.MAX_VALUE;
  /** Says that every task was done by the AM's last call. */
  boolean heardOfEnd;

  private long firstCallMs;
  private final Pace pace;
  private final long startupMs;

  App(int index, String name, JsonNode entry, Pace pace) {
    this.pace = pace;
    JsonNode startup = entry.path("am").path("startup");
    startupMs = startup.isMissingNode() ? DEFAULT_STARTUP_MS : Scenario.millis(startup);
    this.index = index;
    this.name = name;
    queue = entry.path("queue").textValue();
    user = entry.path("user").asText("user");
    entry.path("groups").forEach(group -> groups.add(group.asText()));
    priority = entry.has("priority") ? entry.get("priority").asInt() : null;
    am = entry.has("am") ? new Group(0, entry.get("am")) : null;
    entry.path("tasks").forEach(task -> tasks.add(new Group(tasks.size() + 1, task)));
    submitMs = Scenario.millis(entry.path("submit"));
    finishMs = Scenario.millis(entry.path("finish"));
  }

  /** The group whose requests have this priority number. */
  public Group group(int rank) {
    return rank == 0 ? am : tasks.get(rank - 1);
  }

  /**
   * Records a container that Hadoop allocated. Ids must rise with time, across attempts too. At the heartbeat pace,
   * an AM is recorded in the heartbeat that places it, and a task in the call of allocate that collects it.
   */
  public void started(long id, Group group, long nowMs) {
    long endMs = endOf(group, nowMs);
    containers.put(id, new Container(group, endMs));
    nextEndMs = Math.min(nextEndMs, endMs);
    group.live++;
    if (group == am) {
      startCalling(nowMs);
    }
  }

  private long endOf(Group group, long nowMs) {
    if (group.durationMs == Scenario.NEVER) {
      return Long.MAX_VALUE;
    }
    return pace == null ? nowMs + group.durationMs : pace.heartbeatFrom(callMs + group.durationMs);
  }

  void startCalling(long nowMs) {
    callMs = nowMs + startupMs;
    firstCallMs = callMs;
  }

  /** Says that an AM that takes longer than usual to start has yet to make its first call. */
  boolean startsSlowly() {
    return pace != null && state == State.RUNNING && startupMs > DEFAULT_STARTUP_MS && callMs == firstCallMs;
  }

  /** An AM registers just before its first call. */
  boolean registered(long nowMs) {
    return nowMs >= firstCallMs - DEFAULT_STARTUP_MS;
  }

  boolean tasksDone() {
    return tasks.stream().allMatch(group -> group.done == group.count);
  }

  /** Records that a container is gone, so that its group wants one more. Returns the group, or null if unknown. */
  public Group lost(long id) {
    Container container = containers.remove(id);
    if (container == null) {
      return null;
    }
    container.group().live--;
    return container.group();
  }

  /** Records that every container is gone. */
  public void lostAll() {
    new ArrayList<>(containers.keySet()).forEach(this::lost);
    callMs = Long.MAX_VALUE;
    heardOfEnd = false;
  }

  public boolean active() {
    return state == State.ACCEPTED || state == State.RUNNING;
  }

  boolean finishDue(long nowMs) {
    boolean done = finishMs != Scenario.NEVER ? finishMs <= nowMs
        : state == State.RUNNING && tasks.size() + waitsFor.size() > 0 && (pace == null ? tasksDone() : heardOfEnd);
    return done && waitsFor.stream().allMatch(app -> app.state != null && !app.active());
  }
}
