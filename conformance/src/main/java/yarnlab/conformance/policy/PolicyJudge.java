package yarnlab.conformance.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.TempQueuePerPartition;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import yarnlab.conformance.Answer;
import yarnlab.conformance.Judge;
import yarnlab.conformance.Scenario;
import yarnlab.conformance.stub.Reflect;

/**
 * Runs Hadoop's preemption policy over the state that a matrix or a mock describes. Later steps use an allocator that
 * is yarnlab's own, so they are judged only while the state cannot have changed: on a full cluster without
 * reservations, up to the first kill.
 */
public final class PolicyJudge implements Judge {
  /** How many more times the first round is played, each with other identity hashes and another start time. */
  private static final int OTHER_RUNS = Integer.getInteger("yarnlab.otherRuns", 0);

  private final Random random = new Random(1);
  private CapacitySchedulerConfiguration conf;
  private State state;
  private long nowMs;

  @Override
  public void play(Scenario scenario, Answer answer) throws Exception {
    conf = new CapacitySchedulerConfiguration(new Configuration(false), false);
    scenario.defaults().forEach(conf::set);
    scenario.conf().forEach(conf::set);
    state = read(scenario.json(), conf);
    StubScheduler scheduler = new StubScheduler(state, conf, 0);
    PinnedPolicy policy = new PinnedPolicy(scheduler.getRMContext(), scheduler, () -> nowMs, IntUnaryOperator.identity(), false);
    List<ObjectNode> steps = new ArrayList<>();
    do {
      answer.timed(policy::editSchedule);
      steps.add(describe(answer.step(nowMs), scheduler, policy));
      nowMs += policy.getMonitoringInterval();
    } while (nowMs <= scenario.untilMs() && standsStill(state, scheduler));
    if (OTHER_RUNS > 0) {
      // Every judged step starts from the same state, so the first one stands for all.
      lookForOtherAnswers(steps.get(0), answer);
    }
  }

  private void lookForOtherAnswers(ObjectNode pinned, Answer answer) {
    for (int i = 0; i < OTHER_RUNS; i++) {
      ObjectNode other = firstRound(place -> random.nextInt(Integer.MAX_VALUE));
      if (!other.get("apps").equals(pinned.get("apps"))) {
        answer.varies("containers");
        return;
      }
      if (!other.equals(pinned)) {
        answer.varies("figures");
      }
    }
  }

  /** Plays one round in a ResourceManager that started at a random time, with Hadoop's own table of picks. */
  private ObjectNode firstRound(IntUnaryOperator hashOfPlace) {
    StubScheduler scheduler = new StubScheduler(state, conf, random.nextLong(1L << 41));
    PinnedPolicy policy = new PinnedPolicy(scheduler.getRMContext(), scheduler, () -> 0, hashOfPlace, false);
    policy.editSchedule();
    return describe(new Answer().step(0), scheduler, policy);
  }

  private ObjectNode describe(ObjectNode step, StubScheduler scheduler, PinnedPolicy policy) {
    describeQueues(step.putArray("queues"), state, policy);
    describeApps(step.putArray("apps"), scheduler);
    return step;
  }

  private static State read(JsonNode scenario, CapacitySchedulerConfiguration conf) {
    if (scenario.has("qdata")) {
      return new MatrixReader(scenario.get("qdata").asText(), scenario.path("amContainers").asBoolean(),
          conf.getResourceCalculator()).read();
    }
    JsonNode mock = scenario.get("mock");
    return new MockReader().read(mock.path("labels").asText(), mock.path("nodes").asText(),
        mock.path("queues").asText(), mock.path("apps").asText());
  }

  private static boolean standsStill(State state, StubScheduler scheduler) {
    return scheduler.apps.stream().allMatch(app -> app.killed == 0 && app.getReservedContainers().isEmpty())
        && state.partitions.entrySet().stream().allMatch(partition -> partition.getValue().total().getMemorySize()
            <= scheduler.getRootQueue().getQueueResourceUsage().getUsed(partition.getKey()).getMemorySize());
  }

  private static void describeQueues(ArrayNode queues, State state, PinnedPolicy policy) {
    for (String partition : state.partitions.keySet()) {
      for (State.Queue stated : state.queues) {
        ObjectNode queue = queues.addObject().put("path", stated.path());
        if (!partition.isEmpty()) {
          queue.put("partition", partition);
        }
        writeFigures(queue, policy.figures(stated.path(), partition));
      }
    }
  }

  /** Writes what the policy last computed for a queue. */
  public static void writeFigures(ObjectNode queue, TempQueuePerPartition seen) {
    Answer.put(queue, "guaranteed", seen.getGuaranteed());
    Answer.put(queue, "ideal", seen.getIdealAssigned());
    for (String figure : List.of("toBePreempted", "untouchableExtra", "preemptableExtra")) {
      Answer.put(queue, figure, Reflect.get(seen, figure));
    }
  }

  private static void describeApps(ArrayNode apps, StubScheduler scheduler) {
    for (StubApp app : scheduler.apps) {
      apps.addObject().put("name", app.stated.name()).put("marked", app.marked).put("killed", app.killed)
          .put("reservationsDropped", app.dropped.size())
          .put("containers", app.getLiveContainers().size() - app.killed);
    }
  }
}
