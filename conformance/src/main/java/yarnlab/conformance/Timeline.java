package yarnlab.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.exceptions.YarnRuntimeException;

/**
 * Plays the clients, AMs and nodes of a scenario against a real scheduler: it knows when things are submitted, end,
 * join and leave, and nothing of scheduling.
 */
public abstract class Timeline implements Judge {
  /** A NodeManager; index counts from 0 in the order of joining, and label is empty for the default partition. */
  public record Node(int index, String name, Resource size, String label, boolean exclusive) {}

  /** Benchmarks describe only every so many steps, since all of them would take gigabytes. */
  private static final int DESCRIBE_EVERY = Integer.getInteger("describe.every", 1);
  private static final int NODE_VCORES = 8;

  protected final List<App> apps = new ArrayList<>();
  /** The nodes in the cluster now, by name, in the order that they joined. */
  protected final Map<String, Node> nodes = new LinkedHashMap<>();
  /** The scenario's conf with what its events have set so far; it overrides the queue file. */
  protected final Map<String, String> conf = new LinkedHashMap<>();
  protected String queueFile;
  protected Scenario scenario;
  protected Answer answer;
  /** The time of the step; the judge's clock reads it. */
  protected long nowMs;
  /** Null at the instant pace. */
  protected Pace pace;

  private String sourceKey;
  private int joined;
  private long nextHeartbeatMs;

  /** Starts the scheduler on conf and queueFile, with no nodes, and returns the time between steps. */
  protected abstract long start() throws Exception;

  /** Applies a changed conf or queueFile. */
  protected abstract void reconfigure() throws Exception;

  protected abstract void addNode(Node node) throws Exception;

  protected abstract void removeNode(Node node) throws Exception;

  /** Submits an app, whose state is ACCEPTED unless the judge changes it. */
  protected abstract void submit(App app) throws Exception;

  /** Tells the scheduler that a task has run to its end. */
  protected abstract void complete(App app, long containerId) throws Exception;

  protected abstract void finish(App app) throws Exception;

  /** At the instant pace: gives heartbeats until nothing more is allocated, then runs the preemption policy. */
  protected abstract void schedule() throws Exception;

  /** At the heartbeat pace: makes one call of allocate, which collects the app's new containers and asks for the rest. */
  protected void call(App app) throws Exception {
    throw new UnsupportedOperationException("the heartbeat pace");
  }

  /** At the heartbeat pace: gives each node one heartbeat. */
  protected void heartbeats() throws Exception {
    throw new UnsupportedOperationException("the heartbeat pace");
  }

  /** At the heartbeat pace: runs the preemption policy, at the end of a step. */
  protected void runPolicy() throws Exception {
    throw new UnsupportedOperationException("the heartbeat pace");
  }

  /** Writes the cluster, the queues and the submitted apps. */
  protected abstract void describe(ObjectNode step) throws Exception;

  /** Releases what start took, even if that failed. */
  protected abstract void stop() throws Exception;

  @Override
  public final void play(Scenario played, Answer into) throws Exception {
    scenario = played;
    answer = into;
    pace = Pace.of(scenario);
    JsonNode json = scenario.json();
    sourceKey = json.has("allocations") ? "allocations" : "capacityScheduler";
    queueFile = json.get(sourceKey).asText();
    conf.putAll(scenario.conf());
    readApps(json.path("apps"));
    List<JsonNode> written = new ArrayList<>();
    json.path("events").forEach(written::add);
    written.sort(Comparator.comparingLong(Timeline::timeOf));
    Deque<JsonNode> events = new ArrayDeque<>(written);
    try {
      long intervalMs = start();
      addNodes(json.path("nodes"));
      for (nowMs = 0; nowMs <= scenario.untilMs(); nowMs += intervalMs) {
        answer.timed(() -> step(events));
        if (nowMs / intervalMs % DESCRIBE_EVERY == 0) {
          ObjectNode step = answer.step(nowMs);
          describe(step);
          showLaunchingAsAccepted(step);
        }
      }
    } catch (YarnRuntimeException e) {
      if (!String.valueOf(e.getCause()).contains("used mixed of")) {
        throw e;
      }
      answer.undetermined("Hadoop took auto-created leaves to mix modes and stopped, and the steps from there on are left out");
    } catch (NullPointerException e) {
      if (!e.getStackTrace()[0].getMethodName().equals("activateApplications")) {
        throw e;
      }
      answer.undetermined("Hadoop met an app whose user it had lost and stopped, and the steps from there on are left out");
    } catch (NumberFormatException e) {
      if (Stream.of(e.getStackTrace()).noneMatch(frame -> frame.getMethodName().equals("autoCreateLeafQueue"))) {
        throw e;
      }
      answer.undetermined("Hadoop could not read a template as it created a leaf and stopped, and the steps from there on are left out");
    } finally {
      stop();
    }
  }

  /** A ResourceManager shows an app as RUNNING only once its AM has registered. */
  private void showLaunchingAsAccepted(ObjectNode step) {
    Map<String, App> starting = new HashMap<>();
    apps.stream().filter(App::startsSlowly).forEach(app -> starting.put(app.name, app));
    for (JsonNode entry : step.path("apps")) {
      App app = starting.get(entry.path("name").asText());
      if (app != null) {
        App.State shown = app.registered(nowMs) ? App.State.RUNNING : App.State.ACCEPTED;
        ((ObjectNode) entry).put("state", shown.name()).put("blockedBy", "heartbeat");
      }
    }
  }

  private static long timeOf(JsonNode event) {
    return Scenario.millis(event.path("at"));
  }

  private static String numbered(String name, int number, int count) {
    return count == 1 ? name : name + "-" + number;
  }

  private void readApps(JsonNode entries) {
    Map<String, List<App>> byName = new HashMap<>();
    List<JsonNode> awaited = new ArrayList<>();
    int place = 0;
    for (JsonNode entry : entries) {
      String name = entry.path("name").asText("app" + ++place);
      int count = entry.path("count").asInt(1);
      for (int i = 1; i <= count; i++) {
        App app = new App(apps.size(), numbered(name, i, count), entry, pace);
        apps.add(app);
        awaited.add(entry.path("waitsFor"));
        byName.computeIfAbsent(name, key -> new ArrayList<>()).add(app);
        byName.putIfAbsent(app.name, List.of(app));
      }
    }
    for (App app : apps) {
      awaited.get(app.index).forEach(name -> app.waitsFor.addAll(byName.get(name.asText())));
    }
  }

  private void step(Deque<JsonNode> events) throws Exception {
    if (pace == null) {
      applyDue(events);
      schedule();
      return;
    }
    long stepMs = nowMs;
    do {
      nowMs = Math.min(nextHeartbeatMs, stepMs);
      makeCalls();
      applyDue(events);
      if (nowMs == nextHeartbeatMs) {
        heartbeats();
        nextHeartbeatMs += pace.nodeMs();
      }
    } while (nowMs < stepMs);
    runPolicy();
  }

  /** Makes every call of allocate that has fallen due, whether or not it brings news. */
  private void makeCalls() throws Exception {
    for (App app : apps) {
      while (app.active() && app.callMs <= nowMs) {
        call(app);
        app.heardOfEnd = app.tasksDone();
        app.callMs += pace.allocateMs();
      }
    }
  }

  private void applyDue(Deque<JsonNode> events) throws Exception {
    while (!events.isEmpty() && timeOf(events.peek()) <= nowMs) {
      apply(events.poll());
    }
    for (App app : apps) {
      if (app.nextEndMs <= nowMs) {
        endTasks(app);
      }
    }
    for (boolean again = true; again; ) {
      again = submitAndFinish();
    }
  }

  private void apply(JsonNode event) throws Exception {
    if (event.has("conf") || event.has(sourceKey)) {
      conf.putAll(Scenario.strings(event.path("conf")));
      queueFile = event.path(sourceKey).asText(queueFile);
      reconfigure();
    }
    addNodes(event.path("addNodes"));
    for (JsonNode name : event.path("removeNodes")) {
      removeNode(nodes.remove(name.asText()));
    }
  }

  private void addNodes(JsonNode entries) throws Exception {
    for (JsonNode entry : entries) {
      int count = entry.path("count").asInt(1);
      for (int i = 1; i <= count; i++) {
        String name = entry.has("name") ? numbered(entry.get("name").asText(), i, count) : "node" + (joined + 1);
        Node node = new Node(joined++, name, Scenario.size(entry, NODE_VCORES), entry.path("label").asText(""),
            entry.path("exclusive").asBoolean(true));
        nodes.put(node.name(), node);
        addNode(node);
      }
    }
  }

  private void endTasks(App app) throws Exception {
    app.nextEndMs = Long.MAX_VALUE;
    for (long id : new ArrayList<>(app.containers.keySet())) {
      long endMs = app.containers.get(id).endMs();
      if (endMs <= nowMs) {
        app.lost(id).done++;
        complete(app, id);
      } else {
        app.nextEndMs = Math.min(app.nextEndMs, endMs);
      }
    }
  }

  private boolean submitAndFinish() throws Exception {
    boolean changed = false;
    for (App app : apps) {
      if (app.state == null && app.submitMs <= nowMs) {
        app.state = App.State.ACCEPTED;
        if (app.am == null) {
          app.startCalling(nowMs);
        }
        submit(app);
        changed = true;
      }
      if (app.active() && app.finishDue(nowMs)) {
        app.state = App.State.FINISHED;
        finish(app);
        app.lostAll();
        changed = true;
      }
    }
    return changed;
  }
}
